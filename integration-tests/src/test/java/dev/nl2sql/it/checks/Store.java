package dev.nl2sql.it.checks;

import dev.nl2sql.Answer;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.util.List;

/** A few rows that give every check something to find. */
final class Store {
  private Store() {}

  static TestDatabase on(TestEngine engine) {
    boolean keyed = engine != TestEngine.TRINO;
    String timestamp = engine == TestEngine.MARIADB ? "DATETIME" : "TIMESTAMP";
    String orders =
        "INSERT INTO orders VALUES (10, 1, 'paid', 100, 2, @'2025-02-10 09:00:00'),"
            + " (11, 1, 'paid', 100, 3, @'2025-02-28 15:30:00'), (12, 2, 'open', 30, 7, @'2025-03-01 08:00:00'),"
            + " (13, NULL, 'open', NULL, 1, @'2025-03-02 10:00:00')";
    return engine
        .create()
        .execute(
            table(
                keyed,
                "customers(id INT, name VARCHAR(20), city VARCHAR(20), credit INT, score VARCHAR(8), best_order INT",
                "PRIMARY KEY (id)"),
            table(
                keyed,
                "orders(id INT, customer_id INT, status VARCHAR(8), amount DECIMAL(12,2), quantity INT, placed "
                    + timestamp,
                "PRIMARY KEY (id), FOREIGN KEY (customer_id) REFERENCES customers(id)"),
            table(
                keyed,
                "items(order_id INT, line INT, product VARCHAR(20)",
                "PRIMARY KEY (order_id, line), FOREIGN KEY (order_id) REFERENCES orders(id)"),
            table(
                keyed,
                "shipments(order_id INT, line INT, carrier VARCHAR(20)",
                "FOREIGN KEY (order_id, line) REFERENCES items(order_id, line)"),
            "INSERT INTO customers VALUES (1, 'Ann', 'Paris', 500, '9', 10), (2, 'Bo', 'Paris', 200, '100', 12),"
                + " (3, 'Cy', 'Rome', 50, '20', NULL), (4, 'Di', 'Oslo ', 70, '31', NULL)",
            orders.replace("@", keyed ? "" : "TIMESTAMP "),
            "INSERT INTO items VALUES (10, 1, 'tea'), (10, 2, 'cup'), (11, 1, 'tea'), (12, 1, 'pot')",
            "INSERT INTO shipments VALUES (10, 1, 'post'), (10, 2, 'van')");
  }

  private static String table(boolean keyed, String columns, String keys) {
    return "CREATE TABLE " + columns + (keyed ? ", " + keys : "") + ")";
  }

  static List<String> warnings(Answer answer) {
    return answer.warnings().stream().map(warning -> warning.code().name()).toList();
  }
}
