package dev.nl2sql.benchmarks.replay;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rows whose cells are equal only if they are both null, the same text or the same number. */
record Result(List<List<Object>> rows) {
  private static final Object NULL = Optional.empty();

  /** Runs SQL on the driver alone; empty if SQLite refuses it. */
  static Optional<Result> runDirectly(Path database, String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + database.toUri() + "?mode=ro");
        Statement statement = connection.createStatement()) {
      try (ResultSet result = statement.executeQuery(sql)) {
        List<List<Object>> rows = new ArrayList<>();
        while (result.next()) {
          List<Object> row = new ArrayList<>();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            Object value = result.getObject(i);
            row.add(
                value instanceof Number ? number(value.toString()) : value == null ? NULL : value);
          }
          rows.add(row);
        }
        return Optional.of(new Result(rows));
      } catch (SQLException e) {
        return Optional.empty();
      }
    }
  }

  static Result of(JsonNode rows) {
    return new Result(
        rows.valueStream().map(row -> row.valueStream().map(Result::cell).toList()).toList());
  }

  /** Spider's rule: the same rows under some order of columns, and in order if that is asked. */
  boolean matches(Result gold, boolean ordered) {
    return rows.size() == gold.rows.size()
        && (rows.isEmpty() || (width() == gold.width() && extend(List.of(), gold, ordered)));
  }

  /** Whether columns that match the gold's first ones can be followed by matches for the rest. */
  private boolean extend(List<Integer> chosen, Result gold, boolean ordered) {
    List<List<Object>> ours = project(chosen);
    List<List<Object>> theirs = gold.project(IntStream.range(0, chosen.size()).boxed().toList());
    if (!(ordered ? ours.equals(theirs) : counts(ours).equals(counts(theirs)))) {
      return false;
    }
    for (int column = 0; column < width(); column++) {
      List<Integer> longer = new ArrayList<>(chosen);
      longer.add(column);
      if (!chosen.contains(column) && extend(longer, gold, ordered)) {
        return true;
      }
    }
    return chosen.size() == width();
  }

  private int width() {
    return rows.get(0).size();
  }

  private List<List<Object>> project(List<Integer> columns) {
    return rows.stream().map(row -> columns.stream().map(row::get).toList()).toList();
  }

  private static Map<List<Object>, Long> counts(List<List<Object>> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }

  private static Object cell(JsonNode value) {
    if (value.isNull()) {
      return NULL;
    }
    return value.isNumber() ? number(value.asText()) : value.asText();
  }

  private static Object number(String digits) {
    return new BigDecimal(digits).stripTrailingZeros();
  }
}
