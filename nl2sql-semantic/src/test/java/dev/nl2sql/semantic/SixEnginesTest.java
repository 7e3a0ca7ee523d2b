package dev.nl2sql.semantic;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every query of {@code queries.sql} gives, on each engine, the rows of its reference. */
class SixEnginesTest {
  private static final Pattern SUMMARY =
      Pattern.compile("(?i)monthly_sales|monthly_orders|region_sales");
  private static final Pattern SORTED = Pattern.compile("ORDER BY [^()]*(\\(\\w+\\)[^()]*)?$");
  private static final String[] VIEWS = {
    """
    CREATE VIEW o AS SELECT o.*, CAST(ordered_at AS DATE) AS day, name AS customer_name, region, tier, joined_on
    FROM orders o LEFT JOIN customers c ON c.id = customer_id""",
    """
    CREATE VIEW l AS SELECT l.*, quantity * unit_price AS amount, p.name AS product_name, category, o.* EXCLUDE (id)
    FROM order_lines l, products p, o WHERE p.id = product_id AND o.id = order_id""",
    "CREATE VIEW r AS SELECT r.*, o.* EXCLUDE (id) FROM refunds r, o WHERE o.id = order_id",
    "CREATE VIEW lo AS SELECT * FROM o WHERE status <> 'cancelled'",
    "CREATE VIEW ll AS SELECT * FROM l WHERE status <> 'cancelled'",
    "CREATE VIEW lr AS SELECT * FROM r WHERE status <> 'cancelled'"
  };
  private static final List<Case> CASES = new ArrayList<>();

  private record Case(String title, String sql, boolean sorted, List<String> rows) {}

  @BeforeAll
  static void runTheReferences() throws IOException, SQLException {
    List<String> blocks =
        List.of(Files.readString(Shop.resource("queries.sql")).strip().split("\\R\\R", -1));
    try (TestDatabase database = Shop.create(TestEngine.DUCKDB).execute(VIEWS);
        Connection connection = database.connect()) {
      for (String block : blocks.subList(1, blocks.size())) {
        List<String> lines = block.lines().toList();
        boolean sorted = SORTED.matcher(lines.get(3)).find();
        CASES.add(
            new Case(
                lines.get(0),
                lines.get(1),
                sorted,
                comparable(reference(connection, lines.get(3)), sorted)));
      }
    }
    assertThat(CASES)
        .hasSizeGreaterThanOrEqualTo(60)
        .allSatisfy(each -> assertThat(each.rows()).as(each.title()).isNotEmpty());
  }

  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void semanticQueriesGiveTheRowsOfTheirReferences(TestEngine engine) {
    List<String> failures = new ArrayList<>();
    try (TestDatabase database = Shop.create(engine);
        Nl2Sql nl2sql = Shop.builder(database).knowledge(Shop.resource("shop.yaml")).build()) {
      for (Case each : CASES) {
        // A probe skips the dry run, which would double the time on Trino.
        String sql = nl2sql.check(each.sql()).sql().orElseThrow();
        Optional<List<String>> rows =
            nl2sql
                .view()
                .probe(sql, Limits.defaults())
                .map(result -> comparable(result.rows(), each.sorted()));
        if (!rows.equals(Optional.of(each.rows()))
            || !summaries(sql).equals(summaries(each.title()))) {
          failures.add(
              "%n%s%n%s%nexpected %s%nbut got  %s"
                  .formatted(
                      each.title(),
                      sql,
                      each.rows(),
                      rows.map(String::valueOf)
                          .orElseGet(() -> nl2sql.run(each.sql()).problem().toString())));
        }
      }
    }
    assertThat(failures).isEmpty();
  }

  private static List<String> summaries(String text) {
    return SUMMARY
        .matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(found -> found.group())
        .distinct()
        .toList();
  }

  private static List<List<Object>> reference(Connection connection, String sql)
      throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (var statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getObject(i));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private static List<String> comparable(List<? extends List<?>> rows, boolean sorted) {
    Stream<String> lines =
        rows.stream().map(row -> row.stream().map(SixEnginesTest::cell).collect(joining("|")));
    return (sorted ? lines : lines.sorted()).toList();
  }

  /** Numbers agree to six decimals. DuckDB's own DATE_TRUNC gives a timestamp. */
  private static String cell(Object value) {
    return value instanceof Number number
        ? new BigDecimal(number.toString())
            .setScale(9, RoundingMode.HALF_UP)
            .setScale(6, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString()
        : String.valueOf(value).replace(" 00:00:00.0", "");
  }
}
