package dev.nl2sql.jdbc;

import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.util.stream.IntStream;

/** The tables that the contract is tested on, as each engine spells them. */
final class Shop {
  /** A million million rows, of which none is sent before all are seen. */
  static final String RUNAWAY =
      "SELECT sum((a.n * b.n + c.n) % (d.n + 1)) FROM numbers a, numbers b, numbers c, numbers d";

  /** As many rows, sent as they are made. */
  static final String ENDLESS = "SELECT a.n, d.n FROM numbers a, numbers b, numbers c, numbers d";

  private Shop() {}

  static TestDatabase create(TestEngine engine) {
    boolean keys = engine != TestEngine.TRINO;
    TestDatabase shop =
        engine
            .create()
            .execute(
                "CREATE TABLE orders (id INT, shop INT, region VARCHAR(8), note VARCHAR(20)"
                    + (keys ? ", PRIMARY KEY (shop, id))" : ")"),
                "CREATE TABLE items (order_id INT, shop INT, qty INT"
                    + (keys ? ", FOREIGN KEY (shop, order_id) REFERENCES orders (shop, id))" : ")"),
                "CREATE TABLE numbers (n INT)",
                "CREATE VIEW east_orders AS SELECT id FROM orders WHERE region = 'east'",
                "INSERT INTO orders VALUES (10, 1, 'east', '7'), (11, 1, 'west', 'classified'),"
                    + " (12, 1, 'east', '8'), (13, 2, 'west', NULL)")
            .insert("numbers", IntStream.range(0, 1_000).mapToObj(Integer::toString).toList());
    return switch (engine) {
      case SQLITE -> shop;
      case MARIADB ->
          shop.execute(
              "ALTER TABLE orders COMMENT '订单', MODIFY region VARCHAR(8) COMMENT 'Sales area'");
      default ->
          shop.execute(
              "COMMENT ON TABLE orders IS '订单'", "COMMENT ON COLUMN orders.region IS 'Sales area'");
    };
  }

  /** Returns a query that the guard accepts, and that fails on the data. */
  static String overflow(TestEngine engine, String table) {
    return switch (engine) {
      case SQLITE -> "SELECT abs(-9223372036854775807 - id / id) FROM " + table;
      default -> "SELECT id * 9223372036854775807 FROM " + table;
    };
  }

  /** Returns an expression for a long value. */
  static String filler(TestEngine engine, String bytes) {
    return switch (engine) {
      case SQLITE -> "zeroblob(" + bytes + ")";
      case TRINO -> "rpad('x', " + bytes + ", 'x')";
      default -> "repeat('x', " + bytes + ")";
    };
  }
}
