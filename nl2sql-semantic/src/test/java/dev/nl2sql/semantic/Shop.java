package dev.nl2sql.semantic;

import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.jdbc.JdbcDatabase;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A small shop with the rows that break joins: namesakes, equal amounts, NULL keys, customers
 * without orders, orders without lines, several refunds for one order, and times late in the day.
 */
final class Shop {
  static final Clock CLOCK = Clock.fixed(Instant.parse("2025-06-15T12:00:00Z"), ZoneOffset.UTC);

  private static final String LIVE_LINES =
      """
       FROM order_lines l JOIN orders o ON o.id = l.order_id LEFT JOIN products p ON p.id = l.product_id
      LEFT JOIN customers c ON c.id = o.customer_id WHERE o.status <> 'cancelled'\s""";

  private final Random random = new Random(5);
  private final TestDatabase database;
  private final TestEngine engine;

  private Shop(TestEngine engine) {
    this.engine = engine;
    this.database = engine.create();
  }

  static TestDatabase create(TestEngine engine) {
    Shop shop = new Shop(engine);
    shop.people();
    shop.orders();
    shop.summaries();
    return shop.database;
  }

  /** An instance with nothing but the semantic layer, so that no other generator answers. */
  static Nl2SqlBuilder builder(TestDatabase database) {
    return Nl2Sql.builder()
        .database(JdbcDatabase.builder().dataSource(database.dataSource()).build())
        .discovery(false)
        .semanticLayer(StandardSemanticLayer.builder().build())
        .effort(Effort.FAST)
        .clock(CLOCK);
  }

  static Path resource(String name) {
    return Path.of("src/test/resources/dev/nl2sql/semantic", name);
  }

  private void people() {
    table(
        "customers",
        "id INTEGER KEY, name VARCHAR(20), region VARCHAR(20), tier VARCHAR(20), credit INTEGER, joined_on DATE, referrer_id INTEGER",
        List.of(
            "1, 'ann', 'east', 'gold', 100, DATE '2023-02-01', NULL",
            "2, 'bob', 'east', 'basic', 100, DATE '2023-11-30', 1",
            "3, 'cai', 'west', 'gold', 50, DATE '2024-01-15', 1",
            "4, 'ann', 'west', 'gold', 100, DATE '2024-03-01', 3",
            "5, 'dev', NULL, 'basic', 20, DATE '2023-07-07', 2",
            "6, 'eve', 'east', NULL, NULL, DATE '2024-06-01', 1",
            "7, 'fay', 'north', 'gold', 70, DATE '2025-01-01', NULL",
            "8, 'gus', 'east', 'basic', 30, DATE '2024-02-02', 4"));
    table(
        "products",
        "id INTEGER KEY, name VARCHAR(20), category VARCHAR(20), price DECIMAL(10, 2)",
        List.of(
            "1, 'assam', 'tea', 8.50",
            "2, 'sencha', 'tea', 21.00",
            "3, 'mug', 'cups', 12.00",
            "4, 'bowl', 'cups', 30.00",
            "5, 'card', NULL, 5.00",
            "6, 'kettle', 'pots', 45.00"));
  }

  private void orders() {
    List<String> orders = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    List<String> refunds = new ArrayList<>();
    for (int id = 1; id <= 60; id++) {
      LocalDate day =
          id <= 2
              ? LocalDate.of(2025, 1, 31)
              : LocalDate.of(2024, 8, 1).plusDays(random.nextInt(315));
      // Customer 7 never orders, and 8 only cancels.
      String customer =
          id % 29 == 0 ? "8" : id % 19 == 0 ? "NULL" : pick("1", "2", "3", "4", "5", "6");
      String status =
          id % 29 == 0 ? "cancelled" : id <= 2 ? "paid" : pick("paid", "paid", "open", "cancelled");
      orders.add(
          "%d, %s, '%s', %s, TIMESTAMP '%s %s', DATE '%s'"
              .formatted(
                  id,
                  customer,
                  status,
                  pick("5.00", "5.00", "7.50", "NULL"),
                  day,
                  id % 2 == 0 ? "23:59:59" : "00:00:00",
                  day.withDayOfMonth(1)));
      for (int n = random.nextInt(5); n > 0; n--) {
        lines.add(
            "%d, %d, %d, %d, %s"
                .formatted(
                    lines.size() + 1,
                    id,
                    1 + random.nextInt(5),
                    1 + random.nextInt(4),
                    pick("8.50", "8.50", "12.25", "20.00")));
      }
      for (int n = random.nextInt(5) - 1; n > 0; n--) {
        refunds.add(
            "%d, %d, %s, '%s', DATE '%s'"
                .formatted(
                    refunds.size() + 1,
                    id,
                    pick("4.00", "4.00", "9.75"),
                    pick("late", "broken"),
                    day.plusDays(random.nextInt(50))));
      }
    }
    table(
        "orders",
        "id INTEGER KEY, customer_id INTEGER REFERENCES customers (id), status VARCHAR(20), shipping DECIMAL(10, 2), ordered_at TIMESTAMP, ordered_month DATE",
        orders);
    table(
        "order_lines",
        "id INTEGER KEY, order_id INTEGER REFERENCES orders (id), product_id INTEGER REFERENCES products (id), quantity INTEGER, unit_price DECIMAL(10, 2)",
        lines);
    table(
        "refunds",
        "id INTEGER KEY, order_id INTEGER REFERENCES orders (id), amount DECIMAL(10, 2), reason VARCHAR(20), refunded_on DATE",
        refunds);
  }

  private void summaries() {
    String revenue = "CAST(SUM(l.quantity * l.unit_price) AS DECIMAL(10, 2))";
    database.execute(
        "CREATE TABLE monthly_sales (month_start DATE, region VARCHAR(20), category VARCHAR(20), revenue DECIMAL(10, 2), top_price DECIMAL(10, 2))",
        "INSERT INTO monthly_sales SELECT o.ordered_month, c.region, p.category, "
            + revenue
            + ", MAX(l.unit_price)"
            + LIVE_LINES
            + "GROUP BY o.ordered_month, c.region, p.category",
        "CREATE TABLE region_sales (region VARCHAR(20), revenue DECIMAL(10, 2))",
        "INSERT INTO region_sales SELECT c.region, " + revenue + LIVE_LINES + "GROUP BY c.region",
        "CREATE TABLE monthly_orders (month_start DATE, n BIGINT)",
        spelled(
            "INSERT INTO monthly_orders SELECT ordered_month, COUNT(*) FROM orders WHERE status <> 'cancelled' AND ordered_month >= DATE '2024-12-01' GROUP BY ordered_month"));
  }

  private void table(String name, String columns, List<String> rows) {
    String declared =
        engine == TestEngine.TRINO
            ? columns.replaceAll(" KEY| REFERENCES \\w+ \\(id\\)", "")
            : columns.replace(" KEY", " PRIMARY KEY");
    database.execute(
        "CREATE TABLE "
            + name
            + " ("
            + (engine == TestEngine.MARIADB ? declared.replace("TIMESTAMP", "DATETIME") : declared)
            + ")");
    database.insert(name, rows.stream().map(this::spelled).toList());
  }

  private String spelled(String sql) {
    return engine == TestEngine.SQLITE ? sql.replaceAll("(DATE|TIMESTAMP) '", "'") : sql;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
