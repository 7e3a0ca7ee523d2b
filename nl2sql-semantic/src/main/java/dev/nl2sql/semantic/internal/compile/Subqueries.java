package dev.nl2sql.semantic.internal.compile;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.query.DatasetQuery;
import dev.nl2sql.semantic.internal.query.DatasetSelect;
import dev.nl2sql.semantic.internal.query.Statement;
import dev.nl2sql.semantic.internal.reading.Fault;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.SqlText;
import dev.nl2sql.view.UserView;
import java.util.List;

/**
 * Refuses a subquery that names a field of the dataset round it. Once compiled, such a name could
 * be taken for a column of whichever table was chosen.
 */
final class Subqueries {
  private final Statement statement;
  private final SqlText withoutTables;
  private boolean any;

  /** Starts from a statement that is not yet compiled. */
  Subqueries(Statement statement) {
    this.statement = statement;
    this.withoutTables = statement.text().copy();
  }

  /** Stands in for a SELECT with one that has its labels and subqueries, but no FROM clause. */
  void add(DatasetSelect select, DatasetQuery query) {
    List<String> tests =
        select.nodes().stream()
            .filter(Expr.Subquery.class::isInstance)
            .map(subquery -> "EXISTS " + withoutTables.print(subquery.span()))
            .toList();
    String items =
        query.items().stream()
            .map(item -> "NULL AS " + Sql.quoted(item.label()))
            .collect(joining(", "));
    withoutTables.replace(
        select.span(),
        "SELECT " + items + (tests.isEmpty() ? "" : " WHERE " + String.join(" AND ", tests)));
    any |= !tests.isEmpty();
  }

  void requireSelfContained(UserView view) {
    if (!any) {
      return;
    }
    for (Violation violation :
        view.translate(withoutTables.print(statement.root().span())).violations()) {
      if (violation.kind() == Violation.Kind.UNKNOWN_COLUMN) {
        throw Fault.unknown(
            violation.message()
                + " A subquery cannot name the fields of the dataset round it; compare a field with IN (subquery).");
      }
    }
  }
}
