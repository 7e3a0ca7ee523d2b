package dev.nl2sql.benchmarks.guard;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableRule;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Draws two roles' filters and masks for a database, and applies the same to a copy by writing to
 * it.
 */
final class RandomPolicy {
  private static final Dialect SQLITE = Dialect.sqlite();

  private RandomPolicy() {}

  /** Deletes and overwrites in the copy what the returned permissions withhold. */
  static Permissions imposeOn(Connection copy, Catalog catalog, Random random) throws SQLException {
    List<TableRule> staff = new ArrayList<>();
    List<TableRule> guest = new ArrayList<>();
    for (Table table : catalog.tables()) {
      String staffRows = filter(table, random) + " <> :skipped";
      String guestRows = filter(table, random) + " = 0";
      TableRule rule = TableRule.allow(SQLITE.quote(table.name().name()));
      TableRule staffRule = rule.withFilter(staffRows);
      TableRule guestRule = rule.withFilter(guestRows);

      String name = SQLITE.quote(table.name().name());
      String isStaff = "coalesce(" + staffRows.replace(":skipped", "1") + ", 0)";
      List<String> cells = new ArrayList<>();
      for (Column column : table.columns()) {
        String cell = SQLITE.quote(column.name());
        String mask =
            column.kind() == Column.Kind.TEXT ? "substr(" + cell + ", 1, 2) || '*'" : "NULL";
        int draw = random.nextInt(8);
        if (draw == 0) {
          staffRule = staffRule.masking(column.name(), mask);
          guestRule = guestRule.masking(column.name(), mask);
          cell = mask;
        } else if (draw == 1) {
          guestRule = guestRule.masking(column.name(), mask);
          cell = "CASE WHEN " + isStaff + " THEN " + cell + " ELSE " + mask + " END";
        }
        cells.add(cell);
      }
      staff.add(staffRule);
      guest.add(guestRule);
      // The new table keeps the types, but not the constraints that a mask could break.
      try (Statement statement = copy.createStatement()) {
        statement.execute(
            "CREATE TABLE permitted ("
                + table.columns().stream()
                    .map(column -> SQLITE.quote(column.name()) + " " + column.type())
                    .collect(Collectors.joining(", "))
                + ")");
        statement.execute(
            "INSERT INTO permitted SELECT "
                + String.join(", ", cells)
                + " FROM "
                + name
                + " WHERE "
                + isStaff
                + " OR "
                + guestRows);
        statement.execute("DROP TABLE " + name);
        statement.execute("ALTER TABLE permitted RENAME TO " + name);
      }
    }
    return Permissions.builder()
        .role("staff", staff)
        .role("guest", guest)
        .attribute("skipped", 1)
        .build();
  }

  private static String filter(Table table, Random random) {
    String column =
        SQLITE.quote(table.columns().get(random.nextInt(table.columns().size())).name());
    return "(unicode(substr(" + column + ", -1)) + " + random.nextInt(3) + ") % 3";
  }
}
