package dev.nl2sql.it.portable;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.jdbc.JdbcDatabase;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Translation;
import dev.nl2sql.sql.Violation;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each query of the corpus gives its expected rows on every engine, or is refused there. */
class PortableSqlTest {
  private static final Pattern CASE =
      Pattern.compile("(?s)(.+?)\n=> ?([^\n]*)\n(?:refused: ([^\n]*)\n)?");

  private record Case(String sql, String rows, String refusedOn) {}

  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void theCorpusMeansTheSameOnEveryEngine(TestEngine engine) throws Exception {
    List<Case> corpus = corpus();
    List<String> faults = new ArrayList<>();
    try (TestDatabase database = engine.create();
        JdbcDatabase jdbc =
            JdbcDatabase.builder()
                .dataSource(database.dataSource())
                .include(database.schema().isEmpty() ? "*" : database.schema() + ".*")
                .build();
        Connection connection = database.connect()) {
      fill(database, jdbc.dialect());
      SqlGuard guard = SqlGuard.builder(jdbc.dialect(), jdbc.readCatalog()).build();
      for (Case test : corpus) {
        Translation translation = guard.translate(test.sql());
        String expected =
            test.refusedOn().contains(engine.name())
                ? List.of(Violation.Kind.UNSUPPORTED_SQL).toString()
                : test.rows();
        String actual =
            translation
                .sql()
                .map(sql -> run(connection, guard, sql))
                .orElseGet(
                    () ->
                        translation.violations().stream().map(Violation::kind).toList().toString());
        if (!actual.equals(expected)) {
          faults.add(
              "\n"
                  + test.sql()
                  + "\n  became "
                  + translation
                  + "\n  wanted "
                  + expected
                  + "\n  gave   "
                  + actual);
        }
      }
    }
    assertThat(corpus).hasSizeGreaterThan(70);
    assertThat(faults).isEmpty();
  }

  private static List<Case> corpus() throws IOException {
    try (InputStream in = PortableSqlTest.class.getResourceAsStream("corpus.sql")) {
      String text =
          new String(in.readAllBytes(), StandardCharsets.UTF_8)
              .replace("\r", "")
              .replaceAll("(?m)^(--.*)?\n", "");
      return CASE.matcher(text)
          .results()
          .map(
              found ->
                  new Case(
                      found.group(1), found.group(2), found.group(3) == null ? "" : found.group(3)))
          .toList();
    }
  }

  private static void fill(TestDatabase database, Dialect dialect) {
    String orders =
        """
        (1, 1, 'paid', 7, 100.50, 2.5, DATE '2024-01-31', TIMESTAMP '2024-02-01 10:30:45'),
        (2, 1, 'open', 2, 20.00, -2.5, DATE '2024-02-29', NULL),
        (3, 2, 'paid', 0, 35.25, 0.125, DATE '2024-12-30', TIMESTAMP '2024-12-31 23:59:59'),
        (4, 4, 'paid', -7, NULL, NULL, DATE '2025-01-05', TIMESTAMP '2025-01-05 00:00:00'),
        (5, NULL, NULL, NULL, 44.25, 10, NULL, TIMESTAMP '2025-03-31 08:05:00'),
        (6, 2, 'open', 3, 10.00, 1.5, DATE '2025-03-31', TIMESTAMP '2025-04-01 00:00:00')""";
    String key = database.engine() == TestEngine.TRINO ? "INTEGER" : "INTEGER NOT NULL";
    String odd = dialect.quote("odd names");
    String options = database.engine() == TestEngine.MARIADB ? " CHARACTER SET utf8mb4" : "";
    database.execute(
        "CREATE TABLE customers (id "
            + key
            + ", name VARCHAR(20), region VARCHAR(20), vip BOOLEAN)"
            + options,
        "INSERT INTO customers VALUES (1, 'Ann', 'east', TRUE), (2, 'O''Hara', 'west', FALSE), (3, 'Cy', NULL, NULL), (4, "
            + dialect.literal("a\\b")
            + ", 'east', FALSE), (5, '张三', 'north', TRUE)",
        "CREATE TABLE orders (id "
            + key
            + ", customer_id INTEGER, status VARCHAR(20), qty INTEGER, amount DECIMAL(12,2), rate DOUBLE PRECISION, placed DATE, shipped "
            + (database.engine() == TestEngine.MARIADB ? "DATETIME)" : "TIMESTAMP)"),
        "INSERT INTO orders VALUES "
            + (dialect.has(SqlFeature.TYPED_LITERALS)
                ? orders
                : orders.replaceAll("DATE |TIMESTAMP ", "")),
        "CREATE TABLE "
            + odd
            + " ("
            + dialect.quote("order")
            + " INTEGER, "
            + dialect.quote("Unit Price")
            + " DECIMAL(5,2), "
            + dialect.quote("城市")
            + " VARCHAR(20), noted VARCHAR(20))"
            + options,
        "INSERT INTO "
            + odd
            + " VALUES (1, 2.50, '北京', '2024-05-31'), (2, 4.00, '上海', '2024-06-15')");
  }

  private static String run(Connection connection, SqlGuard guard, String sql) {
    try (Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery(guard.protect(guard.check(sql).query().orElseThrow()).sql())) {
      StringJoiner rows = new StringJoiner("; ");
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(cell(result, i));
        }
        rows.add(row.toString());
      }
      return rows.toString();
    } catch (SQLException e) {
      return e.toString();
    }
  }

  /** Shows a number to six places, a truth as 1 or 0, and a time without a fraction of zeros. */
  private static String cell(ResultSet result, int column) throws SQLException {
    Object value = result.getObject(column);
    if (value == null) {
      return "NULL";
    } else if (value instanceof Boolean truth) {
      return truth ? "1" : "0";
    } else if (value instanceof Number) {
      return new BigDecimal(value.toString())
          .setScale(6, RoundingMode.HALF_UP)
          .stripTrailingZeros()
          .toPlainString();
    }
    return result.getString(column).replaceFirst("(:\\d\\d)\\.0+$", "$1");
  }
}
