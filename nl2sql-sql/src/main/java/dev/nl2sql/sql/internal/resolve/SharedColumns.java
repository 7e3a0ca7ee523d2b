package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ColumnPredicate;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Violation;
import dev.nl2sql.sql.internal.syntax.Name;
import dev.nl2sql.sql.internal.syntax.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Merges the columns that a USING or NATURAL join compares. */
final class SharedColumns {
  private final Resolver resolver;
  private final Source.Join join;
  private final From left;
  private final From right;

  SharedColumns(Resolver resolver, Source.Join join, From left, From right) {
    this.resolver = resolver;
    this.join = join;
    this.left = left;
    this.right = right;
  }

  From merge(List<TableUse> restricted) {
    From both = left.plus(right);
    List<Field> columns = new ArrayList<>(both.columns());
    int merged = 0;
    for (Name name : names()) {
      List<Field> lefts = resolver.matching(left.columns(), name.key());
      List<Field> rights = resolver.matching(right.columns(), name.key());
      if (lefts.isEmpty() || rights.isEmpty()) {
        if (!both.isBroken()) {
          resolver.report(
              Violation.Kind.UNKNOWN_COLUMN,
              name.span(),
              () ->
                  "USING needs a column "
                      + name.text()
                      + " on both sides of the join; join with ON instead.");
        }
        continue;
      }
      Field one = lefts.get(0);
      Field other = rights.get(0);
      if (lefts.size() + rights.size() > 2 && !resolver.has(SqlFeature.FLAT_JOINS)) {
        resolver.report(
            Violation.Kind.AMBIGUOUS_COLUMN,
            name.span(),
            () ->
                "One side of the join has several columns named "
                    + name.text()
                    + "; join with ON instead.");
      }
      compare(one, other, restricted);
      compare(other, one, restricted);
      int position = Math.max(0, columns.indexOf(one));
      columns.remove(one);
      columns.remove(other);
      // The standard moves shared columns to the front; SQLite and DuckDB leave them in place.
      columns.add(
          Math.min(
              resolver.has(SqlFeature.DUPLICATE_COLUMN_NAMES) ? position : merged++,
              columns.size()),
          switch (join.type()) {
            case RIGHT -> other;
            case FULL -> one.mergedWith(other);
            default -> one;
          });
    }
    return new From(both.relations(), columns);
  }

  private Collection<Name> names() {
    Map<String, Name> names = new LinkedHashMap<>();
    join.using().forEach(name -> names.putIfAbsent(name.key(), name));
    if (join.natural()) {
      for (Field field : left.columns()) {
        if (!resolver.matching(right.columns(), field.key()).isEmpty()) {
          names.putIfAbsent(
              field.key(), new Name(field.label(), field.key(), join.right().span().start()));
        }
      }
    }
    return names.values();
  }

  private void compare(Field field, Field other, List<TableUse> restricted) {
    resolver.read(field);
    ColumnName origin = field.origin();
    TableUse use = field.use();
    if (origin != null) {
      Condition equal =
          new Condition(
              origin,
              "",
              ColumnPredicate.Operator.EQUAL,
              List.of(),
              List.of(),
              false,
              other.origin());
      resolver.resolution.joinsByName.add(equal);
      if (use != null && restricted.contains(use)) {
        use.conditions.add(equal);
      }
    }
  }
}
