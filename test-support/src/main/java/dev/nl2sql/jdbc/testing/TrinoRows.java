package dev.nl2sql.jdbc.testing;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Gives Trino many rows as one text to split. It plans each literal of a {@code VALUES} list as an
 * expression, which takes a minute for a thousand rows.
 */
final class TrinoRows {
  private static final Pattern LITERAL =
      Pattern.compile("(?:DATE |TIMESTAMP )?'((?:[^']|'')*)'|[^,\\s]+");

  private TrinoRows() {}

  static void insert(Connection connection, String table, List<String> rows) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      StringJoiner cells = new StringJoiner(", ");
      try (ResultSet none = statement.executeQuery("SELECT * FROM " + table + " LIMIT 0")) {
        ResultSetMetaData columns = none.getMetaData();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          cells.add(
              "CAST(NULLIF(split_part(line, '\t', %s), 'NULL') AS %s)"
                  .formatted(i, columns.getColumnTypeName(i)));
        }
      }
      String text = rows.stream().map(TrinoRows::line).collect(joining("\n"));
      statement.execute(
          "INSERT INTO %s SELECT %s FROM UNNEST(split('%s', '\n')) AS lines(line)"
              .formatted(table, cells, text));
    }
  }

  private static String line(String row) {
    return LITERAL.matcher(row).results().map(TrinoRows::cell).collect(joining("\t"));
  }

  private static String cell(MatchResult literal) {
    String quoted = literal.group(1);
    if (quoted == null) {
      return literal.group();
    }
    if (quoted.equals("NULL") || quoted.contains("\t") || quoted.contains("\n")) {
      throw new IllegalArgumentException("Insert this value with execute: " + literal.group());
    }
    return quoted;
  }
}
