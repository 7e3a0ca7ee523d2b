package dev.nl2sql.semantic.rules;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A design studio with no declared keys, as on an engine that has none, late on 31 March 2025. */
final class Studio {
  private static final List<String> SCRIPT =
      List.of(
          "CREATE TABLE teams (id INTEGER, name VARCHAR(40), city VARCHAR(40))",
          "INSERT INTO teams VALUES (1, 'Print', 'Oslo'), (2, 'Motion', 'New York'), (3, 'Games', 'Oslo')",
          "CREATE TABLE designers (id INTEGER, team_id INTEGER, name VARCHAR(40), country VARCHAR(40), age INTEGER, salary INTEGER, hire_date DATE, birth_date DATE)",
          """
          INSERT INTO designers VALUES
            (1, 1, 'Ada', 'Norway', 30, 500, DATE '2020-05-01', DATE '1994-06-01'),
            (2, 1, 'Bo O''Neil', 'Ireland', 45, 700, DATE '2024-02-10', DATE '1979-07-01'),
            (3, 2, 'Cy', 'Norway', 24, 400, DATE '2024-11-30', DATE '2000-08-01'),
            (4, NULL, 'Di_1', 'Chile', NULL, 650, DATE '2025-03-03', NULL)""",
          "CREATE TABLE invoices (id INTEGER, designer_id INTEGER, invoice_date DATE, status VARCHAR(10), amount INTEGER)",
          """
          INSERT INTO invoices VALUES
            (1, 1, DATE '2024-12-31', 'paid', 100), (2, 1, DATE '2025-02-01', 'paid', 200), (3, 1, DATE '2025-02-28', 'open', 50),
            (4, 2, DATE '2025-03-01', 'paid', 300), (5, 3, DATE '2025-03-31', 'open', 75), (6, 3, DATE '2024-02-15', 'paid', 125)""");

  private Studio() {}

  static TestDatabase create(TestEngine engine) {
    return engine
        .create()
        .execute(
            SCRIPT.stream()
                .map(sql -> engine == TestEngine.SQLITE ? sql.replace("DATE '", "'") : sql)
                .toArray(String[]::new));
  }

  static Nl2SqlBuilder builder(TestDatabase database) {
    return Nl2Sql.builder()
        .jdbcUrl(database.url())
        .environment(Map.of())
        .clock(Clock.fixed(Instant.parse("2025-03-31T22:00:00Z"), ZoneOffset.UTC));
  }

  /** An answer's rows as {@code a, 1; b, 2}, or what it says instead. */
  static String rows(Answer answer, boolean inOrder) {
    if (answer.result().isEmpty()) {
      return answer.toJson();
    }
    Stream<String> rows =
        answer.result().get().rows().stream()
            .map(row -> row.stream().map(Studio::cell).collect(joining(", ")));
    return (inOrder ? rows : rows.sorted()).collect(joining("; "));
  }

  private static String cell(Object value) {
    return value instanceof Number
        ? new BigDecimal(value.toString())
            .setScale(2, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString()
        : String.valueOf(value);
  }
}
