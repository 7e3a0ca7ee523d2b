package dev.nl2sql.semantic.internal.compile;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.RewriteRequest;
import dev.nl2sql.generation.SqlRewriter;
import dev.nl2sql.internal.text.Violations;
import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.semantic.Correction;
import dev.nl2sql.semantic.Corrector;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.query.DatasetQuery;
import dev.nl2sql.semantic.internal.query.DatasetSelect;
import dev.nl2sql.semantic.internal.query.Sense;
import dev.nl2sql.semantic.internal.query.Statement;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.semantic.internal.view.Datasets;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.Translation;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.SqlText;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.view.UserView;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Corrects semantic SQL and compiles it to the engine's own. Other SQL stays as it is. */
public final class SemanticCompiler implements SqlRewriter {
  private static final int MAX_LENGTH = 100_000;
  private static final Pattern SOURCE =
      Pattern.compile("(?i)\\b(?:FROM|JOIN)\\s+[\"`\\[]?([\\p{L}\\p{N}_]+)");
  private static final Wording OUTSIDE =
      new Wording("The question cannot be answered from %s alone.", "仅凭数据集 %s 无法回答这个问题。");

  private final List<Corrector> correctors;

  /** Creates a compiler that runs these correctors first, in order. */
  public SemanticCompiler(List<Corrector> correctors) {
    this.correctors = List.copyOf(correctors);
  }

  @Override
  public Candidate rewrite(RewriteRequest request) {
    Inquiry inquiry = request.inquiry();
    if (Datasets.of(inquiry.view()).isEmpty() || request.sql().length() > MAX_LENGTH) {
      return Candidate.abstain();
    }
    try {
      if (!isSemantic(request.sql(), inquiry.view())) {
        requireWithinLimit(request.sql(), inquiry);
        return Candidate.abstain();
      }
      String sql = request.sql();
      List<String> changes = new ArrayList<>();
      for (Corrector corrector : correctors) {
        Optional<Correction> correction = corrector.correct(RewriteRequest.of(inquiry, sql));
        sql = correction.map(Correction::sql).orElse(sql);
        correction.map(Correction::changes).ifPresent(changes::addAll);
      }
      Candidate compiled = Candidate.of(compile(sql, inquiry));
      for (String change : new LinkedHashSet<>(changes)) {
        compiled =
            compiled.withWarning(Problem.of(ProblemCode.CORRECTED, change).withMessage(change));
      }
      return compiled;
    } catch (Fault fault) {
      return Candidate.failed(fault.problem());
    } catch (Refusal refusal) {
      return Candidate.failed(Violations.problem(refusal.in(request.sql())));
    } catch (StackOverflowError e) {
      return Candidate.failed(
          Problem.of(ProblemCode.SQL_TOO_COMPLEX, "The query is nested too deeply."));
    }
  }

  /** SQL in the engine's dialect need not parse as portable SQL, unless it names a dataset. */
  private static boolean isSemantic(String sql, UserView view) {
    try {
      return !Datasets.parse(sql, view).selects().isEmpty();
    } catch (Refusal refusal) {
      boolean meant =
          SOURCE
              .matcher(sql)
              .results()
              .map(source -> source.group(1))
              .anyMatch(
                  name ->
                      view.semantics().hasDataset(name) && view.catalog().named(name).isEmpty());
      if (meant && view.check(sql).query().isEmpty()) {
        Problem problem = Violations.problem(refusal.in(sql));
        throw new Fault(
            Problem.of(
                problem.code(),
                problem.detail()
                    + " A query on a dataset is a SELECT in ANSI SQL, whatever the server."));
      }
      return false;
    }
  }

  private static String compile(String sql, Inquiry inquiry) {
    Statement statement = Datasets.parse(sql, inquiry.view());
    LocalDate today = inquiry.now().toLocalDate();
    Subqueries subqueries = new Subqueries(statement);
    for (DatasetSelect select : statement.selects()) {
      if (Datasets.of(inquiry).stream()
          .map(Dataset::name)
          .noneMatch(select.dataset().name()::equals)) {
        throw outside(select.dataset().name(), inquiry);
      }
      requireTablesUnhidden(select);
      DatasetQuery query = statement.read(select, today);
      Sense.require(query, inquiry.language());
      subqueries.add(select, query);
      statement
          .text()
          .replace(select.span(), new SelectCompiler(query, inquiry.view(), today).sql());
    }
    subqueries.requireSelfContained(inquiry.view());
    Translation translation =
        inquiry.view().translate(atTime(statement.sql(), inquiry.now().toLocalDateTime()));
    String compiled =
        translation
            .sql()
            .orElseThrow(
                () -> {
                  Violation first = translation.violations().get(0);
                  return new Fault(Problem.of(Violations.problem(first).code(), first.message()));
                });
    requireWithinLimit(compiled, inquiry);
    return compiled;
  }

  /**
   * The question's time is written out, so that the SQL gives the same answer when it is run again.
   */
  private static String atTime(String sql, LocalDateTime now) {
    Parsed<Query> parsed = Syntax.query(sql);
    SqlText text = new SqlText(parsed.tokens());
    for (Node node : Syntax.walk(parsed.root(), any -> true)) {
      if (node instanceof Expr.Call call && call.name().equals("current_date")) {
        text.replace(call.span(), Sql.date(now.toLocalDate()));
      } else if (node instanceof Expr.Call call
          && Set.of("current_timestamp", "localtimestamp", "now").contains(call.name())) {
        text.replace(call.span(), Dialect.ansi().literal(now.truncatedTo(ChronoUnit.SECONDS)));
      }
    }
    return text.print(parsed.root().span());
  }

  private static void requireTablesUnhidden(DatasetSelect select) {
    select.dataset().tables().stream()
        .map(table -> Names.lower(table.name()))
        .filter(select.commonTables()::contains)
        .findFirst()
        .ifPresent(
            name -> {
              throw Fault.unsupported(
                  "The CTE '%s' hides a table that the dataset '%s' needs; give it another name."
                      .formatted(name, select.dataset().name()));
            });
  }

  /** A question that is limited to datasets may read their tables, and no others. */
  private static void requireWithinLimit(String sql, Inquiry inquiry) {
    if (inquiry.question().datasets().isEmpty()) {
      return;
    }
    UserView view = inquiry.view();
    List<TableName> allowed =
        Datasets.of(inquiry).stream().flatMap(dataset -> dataset.tables().stream()).toList();
    Optional<ResolvedQuery> query =
        view.check(sql)
            .query()
            .or(
                () ->
                    view.translate(sql)
                        .sql()
                        .flatMap(translated -> view.check(translated).query()));
    for (TableName table : query.map(ResolvedQuery::tables).orElse(List.of())) {
      if (!allowed.contains(table)) {
        throw outside(table.name(), inquiry);
      }
    }
  }

  private static Fault outside(String name, Inquiry inquiry) {
    String names = Datasets.of(inquiry).stream().map(Dataset::name).collect(joining(", "));
    return new Fault(
        Problem.of(
                ProblemCode.RULE_VIOLATED,
                "The question is limited to the datasets %s, and '%s' is outside them. Query one of them, or say that it is unanswerable."
                    .formatted(names, name))
            .withMessage(OUTSIDE.in(inquiry.language()).formatted(names)));
  }
}
