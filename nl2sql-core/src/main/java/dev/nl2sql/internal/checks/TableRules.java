package dev.nl2sql.internal.checks;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.internal.text.Conditions;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.internal.inspect.Inspection;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Holds a query to the filters and conditions that the knowledge requires for its tables. */
final class TableRules {
  private TableRules() {}

  static List<Problem> broken(ResolvedQuery query, Inspection inspection, UserView view) {
    List<String> details = new ArrayList<>();
    for (TableName table : query.tables()) {
      Optional<TableNotes> notes = view.knowledge().table(table).filter(known -> !known.isDraft());
      for (String column : notes.map(TableNotes::requiredFilters).orElse(List.of())) {
        if (!inspection.filters(new ColumnName(table, column))) {
          details.add("Every query on " + table.name() + " must filter on " + column + ".");
        }
      }
      for (String condition : notes.map(TableNotes::requiredConditions).orElse(List.of())) {
        // One that names a hidden column does not resolve, and the user could not obey it.
        view.check(Conditions.asQuery(table, condition, view.dialect(), view.catalog()))
            .query()
            .filter(rule -> !inspection.obeys(table, rule))
            .ifPresent(
                rule ->
                    details.add(
                        "Every query on "
                            + table.name()
                            + " must have the condition "
                            + condition
                            + "."));
      }
    }
    return details.stream()
        .map(detail -> Problem.of(ProblemCode.TABLE_RULE_BROKEN, detail))
        .toList();
  }
}
