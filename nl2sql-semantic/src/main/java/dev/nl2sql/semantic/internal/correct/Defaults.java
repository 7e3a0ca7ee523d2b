package dev.nl2sql.semantic.internal.correct;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.text.Wording;
import dev.nl2sql.semantic.internal.compile.Branch;
import dev.nl2sql.semantic.internal.model.DefaultFilter;
import dev.nl2sql.semantic.internal.model.Field;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.model.TimeDimension;
import dev.nl2sql.semantic.internal.query.DatasetQuery;
import dev.nl2sql.semantic.internal.query.DatasetSelect;
import dev.nl2sql.semantic.internal.query.Sense;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.SqlText;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Adds a dataset's default filters and date range to queries that say nothing about them. */
public final class Defaults {
  private static final Wording FILTER =
      new Wording("Only rows where %s were used, as is the default.", "已按默认条件筛选：%s。");
  private static final Wording RANGE =
      new Wording(
          "No dates were given, so %s was limited to %s and later.", "未指定日期，已将 %s 限定为 %s 及以后。");

  private Defaults() {}

  /** Adds the filters whose attributes a SELECT neither filters by nor shows. */
  public static void addFilters(DatasetSelect select, Edits edits) {
    DatasetQuery query = edits.read(select);
    List<String> named =
        Term.all(List.of(Term.all(query.where()), Term.all(query.keys()))).attributes();
    List<String> added = new ArrayList<>();
    for (DefaultFilter filter : select.dataset().defaultFilters()) {
      if (filter.condition().attributes().stream().noneMatch(named::contains)
          && hasEffect(filter.condition(), query, edits)) {
        // Printed from its tokens, since a comment at its end would swallow what follows.
        Parsed<Expr> parsed = Syntax.expression(filter.sql());
        added.add(new SqlText(parsed.tokens()).print(parsed.root().span()));
        edits.tell(FILTER, added.get(added.size() - 1));
      }
    }
    add(added, select, edits);
  }

  /** Adds the range if a SELECT neither filters by a date nor aggregates one. */
  public static void addRange(DatasetSelect select, Edits edits) {
    DatasetQuery query = edits.read(select);
    List<TimeDimension> times = select.dataset().fields(TimeDimension.class);
    List<String> named =
        Term.all(
                List.of(
                    Term.all(query.where()),
                    Term.all(query.narrowing()),
                    Term.all(query.aggregates())))
            .attributes();
    if (times.stream().map(Field::name).anyMatch(named::contains)) {
      return;
    }
    for (TimeDimension time : times) {
      Optional<LocalDate> first =
          time.defaultRange()
              .map(range -> edits.inquiry().now().toLocalDate().minus(range).plusDays(1));
      if (first.isPresent()
          && hasEffect(new Term.Bound(time.name(), true, first.get()), query, edits)) {
        add(List.of(Sql.quoted(time.name()) + " >= " + Sql.date(first.get())), select, edits);
        edits.tell(RANGE, time.name(), first.get());
      }
    }
  }

  private static boolean hasEffect(Term condition, DatasetQuery query, Edits edits) {
    Sense.require(query, edits.inquiry().language());
    return Branch.of(query.withDefault(condition)).stream()
        .anyMatch(branch -> branch.applies(condition));
  }

  private static void add(List<String> conditions, DatasetSelect select, Edits edits) {
    if (conditions.isEmpty()) {
      return;
    }
    String added =
        conditions.stream()
            .map(
                condition ->
                    DatasetQuery.IF_APPLICABLE.toUpperCase(Locale.ROOT) + "(" + condition + ")")
            .collect(joining(" AND "));
    Expr where = select.select().where();
    if (where == null) {
      edits.text().append(select.source().span(), " WHERE " + added);
    } else {
      edits.text().replace(where.span(), "(" + edits.text().print(where.span()) + ") AND " + added);
    }
  }
}
