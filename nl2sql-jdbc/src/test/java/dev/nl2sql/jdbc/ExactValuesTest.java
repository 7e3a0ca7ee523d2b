package dev.nl2sql.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.UUID;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExactValuesTest {
  private static final UUID ID = UUID.fromString("123e4567-e89b-12d3-a456-426614174000");
  private static final OffsetDateTime INSTANT = OffsetDateTime.parse("2025-02-10T08:30:00+08:00");
  private static final String STAMP = "TIMESTAMP '2025-02-10 08:30:00+08:00'";
  private static final byte[] BYTES = {0, -1};

  private final TimeZone zone = TimeZone.getDefault();

  private record Cell(String type, String literal, Object expected) {}

  /** Clocks there skipped the hour of the test's timestamp, which the older JDBC classes move. */
  @BeforeEach
  void moveToNewYork() {
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
  }

  @AfterEach
  void moveBack() {
    TimeZone.setDefault(zone);
  }

  @ParameterizedTest
  @EnumSource
  void everyCommonTypeArrivesExactlyAndSoDoesNull(TestEngine engine) {
    List<Cell> cells = cells(engine);
    try (TestDatabase database = engine.create()) {
      database.execute(
          IntStream.range(0, cells.size())
              .mapToObj(i -> ", c" + i + " " + cells.get(i).type())
              .collect(joining("", "CREATE TABLE t (id INT", ")")),
          cells.stream()
              .map(Cell::literal)
              .collect(joining(", ", "INSERT INTO t VALUES (1, ", ")")),
          "INSERT INTO t (id) VALUES (2)");
      List<List<Object>> rows;
      try (JdbcDatabase opened = JdbcDatabase.builder().jdbcUrl(database.url()).build()) {
        rows = Queries.on(opened).run("SELECT * FROM t ORDER BY id").rows();
      }
      SoftAssertions softly = new SoftAssertions();
      for (int i = 0; i < cells.size(); i++) {
        Object value = rows.get(0).get(i + 1);
        softly
            .assertThat(
                value instanceof OffsetDateTime at
                    ? at.withOffsetSameInstant(INSTANT.getOffset())
                    : value)
            .as(cells.get(i).type())
            .isEqualTo(cells.get(i).expected());
      }
      softly.assertAll();
      assertThat(rows.get(1).subList(1, cells.size() + 1)).containsOnlyNulls();
    }
  }

  private static List<Cell> cells(TestEngine engine) {
    List<Cell> cells = new ArrayList<>();
    cells.add(new Cell("SMALLINT", "-7", -7L));
    cells.add(new Cell("BIGINT", "9007199254740995", 9007199254740995L));
    cells.add(new Cell("DOUBLE PRECISION", "0.30000000000000004e0", 0.30000000000000004));
    cells.add(new Cell("REAL", "0.1", 0.1));
    cells.add(new Cell("VARCHAR(30)", "'茶 \"b\",\n{fn c} ? 🍵'", "茶 \"b\",\n{fn c} ? 🍵"));
    cells.add(new Cell("VARCHAR(1)", "''", ""));
    if (engine != TestEngine.SQLITE) {
      cells.add(new Cell("BOOLEAN", "TRUE", true));
      cells.add(
          new Cell(
              "DECIMAL(22,2)", "12345678901234567.10", new BigDecimal("12345678901234567.10")));
      cells.add(new Cell("DATE", "DATE '1582-10-10'", LocalDate.of(1582, 10, 10)));
      cells.add(
          new Cell(
              engine == TestEngine.DUCKDB ? "TIME" : "TIME(6)",
              "TIME '23:59:58.123456'",
              LocalTime.parse("23:59:58.123456")));
      cells.add(
          new Cell(
              engine == TestEngine.MARIADB ? "DATETIME(6)" : "TIMESTAMP(6)",
              "TIMESTAMP '2025-03-09 02:30:00.123456'",
              LocalDateTime.parse("2025-03-09T02:30:00.123456")));
    }
    cells.addAll(ownCells(engine));
    return cells;
  }

  private static List<Cell> ownCells(TestEngine engine) {
    Cell uuid = new Cell("UUID", "CAST('" + ID + "' AS UUID)", ID);
    Cell zoned = new Cell("TIMESTAMP WITH TIME ZONE", "'2025-02-10 08:30:00+08:00'", INSTANT);
    Cell timeZoned =
        new Cell("TIME WITH TIME ZONE", "'08:30:00+08:00'", OffsetTime.parse("08:30+08:00"));
    List<Long> list = Arrays.asList(1L, null);
    return switch (engine) {
      case SQLITE ->
          List.of(
              new Cell("BLOB", "x'00ff'", BYTES),
              new Cell("CLOB", "'long'", "long"),
              new Cell("INT", "'not a number'", "not a number"),
              new Cell("TIMESTAMP", "'2025-03-09 02:30:00'", "2025-03-09 02:30:00"));
      case H2 ->
          List.of(
              uuid,
              zoned,
              timeZoned,
              new Cell("BLOB", "x'00ff'", BYTES),
              new Cell("CLOB", "'long'", "long"),
              new Cell("JSON", "JSON '{\"a\":1}'", "{\"a\":1}"),
              new Cell("INTERVAL DAY", "INTERVAL '2' DAY", "INTERVAL '2' DAY"),
              new Cell("INT ARRAY", "ARRAY[1, NULL]", list));
      case DUCKDB ->
          List.of(
              uuid,
              zoned,
              timeZoned,
              new Cell("BLOB", "'\\x00\\xff'", BYTES),
              new Cell("HUGEINT", "18446744073709551616", new BigDecimal("18446744073709551616")),
              new Cell("JSON", "'{\"a\":1}'", "{\"a\":1}"),
              new Cell("DATE", "'infinity'", "infinity"),
              new Cell("INT[]", "[1, NULL]", list),
              new Cell("STRUCT(a INT)", "{'a': 1}", Map.of("a", 1L)),
              new Cell("MAP(TEXT, INT)", "MAP {'a': 1}", Map.of("a", 1L)));
      case POSTGRESQL ->
          List.of(
              uuid,
              zoned,
              timeZoned,
              new Cell("BYTEA", "'\\x00ff'", BYTES),
              new Cell("JSONB", "'{\"a\":1}'", "{\"a\": 1}"),
              new Cell("NUMERIC", "'NaN'", Double.NaN),
              new Cell("DATE", "'infinity'", "infinity"),
              new Cell("INTERVAL", "'2 days'", "2 days"),
              new Cell("BIT(3)", "B'101'", "101"),
              new Cell("INT[][]", "ARRAY[ARRAY[1, NULL]]", List.of(list)),
              new Cell("DATE[]", "ARRAY[DATE '2025-02-10']", List.of(LocalDate.of(2025, 2, 10))));
      case MARIADB ->
          List.of(
              new Cell("BLOB", "x'00ff'", BYTES),
              new Cell("LONGTEXT", "'long'", "long"),
              new Cell("JSON", "'{\"a\":1}'", "{\"a\":1}"),
              new Cell(
                  "BIGINT UNSIGNED",
                  "18446744073709551615",
                  new BigDecimal("18446744073709551615")),
              new Cell("TINYINT(1)", "5", 5L),
              new Cell("YEAR", "2025", 2025L),
              new Cell("TIME", "'100:00:00'", "100:00:00"),
              new Cell("ENUM('a', 'b')", "'b'", "b"));
      case TRINO ->
          List.of(
              uuid,
              new Cell("TIMESTAMP WITH TIME ZONE", STAMP, INSTANT),
              new Cell("VARBINARY", "x'00ff'", BYTES),
              new Cell("JSON", "JSON '{\"a\":1}'", "{\"a\":1}"),
              new Cell("ARRAY(INT)", "ARRAY[1, NULL]", list),
              new Cell("MAP(VARCHAR, INT)", "MAP(ARRAY['a'], ARRAY[1])", Map.of("a", 1L)));
    };
  }
}
