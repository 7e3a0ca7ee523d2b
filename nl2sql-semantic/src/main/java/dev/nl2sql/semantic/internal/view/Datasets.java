package dev.nl2sql.semantic.internal.view;

import static java.util.stream.Collectors.toSet;

import dev.nl2sql.QueryType;
import dev.nl2sql.Question;
import dev.nl2sql.internal.text.Words;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.semantic.internal.query.Statement;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.stage.Inquiry;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.SemanticModel;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The datasets that one user may see. Immutable. */
public final class Datasets implements SemanticModel {
  private final List<Dataset> all;
  private final SqlGuard guard;
  private final List<String> withheld;
  private final List<Words> hiddenNames;

  /** Creates the model of what a guard admits. */
  public Datasets(List<Dataset> all, SqlGuard guard, List<String> withheld) {
    this(all, guard, withheld, List.of());
  }

  private Datasets(
      List<Dataset> all, SqlGuard guard, List<String> withheld, List<Words> hiddenNames) {
    this.hiddenNames = hiddenNames;
    this.all = List.copyOf(all);
    this.guard = guard;
    this.withheld = List.copyOf(withheld);
  }

  /** Returns a user's datasets. */
  public static List<Dataset> of(UserView view) {
    return view.semantics() instanceof Datasets datasets ? datasets.all : List.of();
  }

  /** Returns those of the asker's datasets that the question may use. */
  public static List<Dataset> of(Inquiry inquiry) {
    return allowed(of(inquiry.view()), inquiry.question());
  }

  /** Parses a query over a user's datasets. */
  public static Statement parse(String sql, UserView view) {
    return new Statement(sql, of(view), view.catalog());
  }

  private static List<Dataset> allowed(List<Dataset> all, Question question) {
    return question.datasets().isEmpty()
        ? all
        : question.datasets().stream()
            .flatMap(name -> Label.find(all, Dataset::label, name).stream())
            .distinct()
            .toList();
  }

  @Override
  public SemanticModel visibleTo(SqlGuard narrower, BoundKnowledge knowledge) {
    List<Dataset> visible =
        all.stream()
            .flatMap(dataset -> new Narrowing(dataset, narrower, knowledge).visible().stream())
            .toList();
    // A name that something visible also has gives nothing away.
    Set<String> shown = metricNames(visible).collect(toSet());
    Stream<Words> lost = metricNames(all).filter(name -> !shown.contains(name)).map(Words::of);
    return new Datasets(
        visible, narrower, List.of(), Stream.concat(hiddenNames.stream(), lost).toList());
  }

  private static Stream<String> metricNames(List<Dataset> datasets) {
    return datasets.stream()
        .flatMap(dataset -> dataset.metrics().stream())
        .flatMap(
            metric -> Stream.concat(Stream.of(metric.name()), metric.label().aliases().stream()))
        .map(name -> name.toLowerCase(Locale.ROOT));
  }

  @Override
  public boolean mayShow(String text) {
    return hiddenNames.isEmpty() || hiddenNames.stream().noneMatch(Words.of(text)::contains);
  }

  @Override
  public List<DatasetOutline> outline() {
    return Outlines.of(all);
  }

  @Override
  public boolean hasDataset(String name) {
    return !Label.find(all, Dataset::label, name).isEmpty();
  }

  @Override
  public String describe(Question question, List<TableName> retrieved) {
    return Description.of(allowed(all, question), question, retrieved);
  }

  @Override
  public QueryType queryType(String draftSql, ResolvedQuery query) {
    return new QueryTypes(all, guard).of(draftSql, query);
  }

  @Override
  public List<String> withheld() {
    return withheld;
  }
}
