package dev.nl2sql.examples;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A SQLite file for the recipes to run on. */
final class ExampleDatabase {
  private ExampleDatabase() {}

  /** Creates the database in {@code folder} and returns its JDBC URL. */
  static String createIn(Path folder) throws SQLException {
    return createIn(
        folder,
        """
          CREATE TABLE orders(id INTEGER PRIMARY KEY, amount INTEGER, card_number TEXT);
          INSERT INTO orders VALUES (1, 100, NULL), (2, 200, NULL), (3, 30, NULL);
          CREATE TABLE events(id INTEGER PRIMARY KEY, kind TEXT, happened_on DATE);
          INSERT INTO events VALUES (1, 'click', '2025-01-10'), (2, 'click', '2025-02-10');
          """);
  }

  /** Creates another database, from a script. */
  static String createIn(Path folder, String script) throws SQLException {
    String url = "jdbc:sqlite:" + folder.resolve("shop.db");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
    return url;
  }
}
