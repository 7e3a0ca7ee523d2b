package dev.nl2sql.semantic.internal.compile;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.query.DatasetQuery;
import dev.nl2sql.view.UserView;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes one SELECT on a dataset as portable SQL on tables. */
final class SelectCompiler {
  private final DatasetQuery query;
  private final UserView view;
  private final LocalDate today;
  private final Labels labels;

  SelectCompiler(DatasetQuery query, UserView view, LocalDate today) {
    this.query = query;
    this.view = view;
    this.today = today;
    this.labels = new Labels(query.dataset());
  }

  String sql() {
    List<Branch> branches = Branch.of(query);
    Relation rows = branches.size() == 1 ? relation(branches.get(0)) : combined(branches);
    Function<Term, String> sql = term -> query.over(term, rows::column).sql();
    return (query.distinct() ? "SELECT DISTINCT " : "SELECT ")
        + query.items().stream()
            .map(item -> sql.apply(item.value()) + " AS " + Sql.quoted(item.label()))
            .collect(joining(", "))
        + rows.from()
        + rows.groupBy(query.groupBy())
        + clause(" HAVING ", query.having().stream().map(sql))
        + clause(" WINDOW ", query.windows().stream().map(sql))
        + clause(
            " ORDER BY ",
            query.orderBy().stream()
                .map(
                    sort ->
                        selected(sort.value()).orElseGet(() -> sql.apply(sort.value()))
                            + " "
                            + sort.direction()));
  }

  private static String clause(String keyword, Stream<String> entries) {
    String list = entries.collect(joining(", "));
    return list.isEmpty() ? "" : keyword + list;
  }

  /** The label of the item that has a value, or its position if others share the label. */
  private Optional<String> selected(Term value) {
    List<DatasetQuery.Item> items = query.items();
    return items.stream()
        .filter(item -> item.value().equals(value))
        .findFirst()
        .map(
            item ->
                items.stream().filter(other -> other.label().equalsIgnoreCase(item.label())).count()
                        == 1
                    ? Sql.quoted(item.label())
                    : String.valueOf(items.indexOf(item) + 1));
  }

  private Relation relation(Branch branch) {
    return new SummaryTables(branch, view, today)
        .relation()
        .orElseGet(() -> new DetailTables(branch, view.catalog(), labels).relation());
  }

  /**
   * Stacks the branches' groups and merges those with equal keys. Unlike a full join this matches
   * NULL keys and works on every engine.
   */
  private Relation combined(List<Branch> branches) {
    List<Term> known = new ArrayList<>(query.groupBy());
    String stacked = "";
    for (int i = 0; i < branches.size(); i++) {
      Branch branch = branches.get(i);
      known.addAll(branch.measures());
      if (i == 0) {
        continue;
      }
      // PostgreSQL takes a column that is NULL in the first two arms for text, so arms go in pairs.
      String earlier =
          i == 1
              ? arm(branches.get(0), known)
              : select(
                      known,
                      term ->
                          branch.measures().contains(term)
                              ? "NULL"
                              : Relation.inner(labels.of(term)).sql())
                  + from(stacked);
      stacked = earlier + " UNION ALL " + arm(branch, known);
    }
    Map<Term, Term> columns = new HashMap<>();
    for (Term term : known) {
      Term column = Relation.inner(labels.of(term));
      if (term instanceof Measure measure) {
        column =
            measure.counts()
                ? Term.around("COALESCE(MAX(", column, "), 0)")
                : Term.around("MAX(", column, ")");
      }
      columns.put(term, column);
    }
    return new Relation(from(stacked), columns);
  }

  private String arm(Branch branch, List<Term> columns) {
    Relation rows = relation(branch);
    return select(
            columns, term -> rows.columns().containsKey(term) ? rows.column(term).sql() : "NULL")
        + rows.from()
        + rows.groupBy(query.groupBy());
  }

  private String select(List<Term> columns, Function<Term, String> value) {
    return columns.stream()
        .map(term -> value.apply(term) + " AS " + labels.of(term))
        .collect(joining(", ", "SELECT ", ""));
  }

  private static String from(String subquery) {
    return " FROM (" + subquery + ") " + Relation.INNER;
  }
}
