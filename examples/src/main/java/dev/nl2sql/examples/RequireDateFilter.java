package dev.nl2sql.examples;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnPredicate;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableReference;
import dev.nl2sql.validation.ValidationRequest;
import dev.nl2sql.validation.Validator;
import dev.nl2sql.validation.Verdict;
import java.util.List;

/** Sends back any query that reads a large table without saying from which date on. */
public final class RequireDateFilter implements Validator {
  private final String tableName;

  public RequireDateFilter(String tableName) {
    this.tableName = tableName;
  }

  @Override
  public Verdict validate(ValidationRequest request) {
    // A self-join or a subquery reads the table again, and each reading needs its own filter.
    for (TableReference reference : request.query().references()) {
      if (reference.table().name().equalsIgnoreCase(tableName)) {
        List<String> dates =
            dateColumns(request.view().catalog().table(reference.table()).orElseThrow());
        if (reference.predicates().stream().noneMatch(predicate -> setsStart(predicate, dates))) {
          return Verdict.repair(
              "Give every use of "
                  + tableName
                  + " a start date, by comparing "
                  + String.join(" or ", dates)
                  + " with a date in its WHERE clause.");
        }
      }
    }
    return Verdict.accept();
  }

  private static List<String> dateColumns(Table table) {
    return table.columns().stream()
        .filter(
            column -> column.kind() == Column.Kind.DATE || column.kind() == Column.Kind.TIMESTAMP)
        .map(Column::name)
        .toList();
  }

  private static boolean setsStart(ColumnPredicate predicate, List<String> dates) {
    return dates.contains(predicate.column().column())
        && predicate.function().isEmpty()
        && predicate.isConstant()
        && switch (predicate.operator()) {
          case EQUAL, GREATER, GREATER_OR_EQUAL, BETWEEN, IN -> true;
          default -> false;
        };
  }
}
