package dev.nl2sql.benchmarks.retrieval;

import dev.nl2sql.jdbc.JdbcDatabase;
import dev.nl2sql.sql.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads the catalogs of a folder of SQLite databases and SQLite DDL files. */
final class Schemas {
  private Schemas() {}

  /** Returns the tables of each database, by its name. */
  static Map<String, List<Table>> read(Path folder) throws IOException, SQLException {
    Map<String, List<Table>> databases = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        String name = file.getFileName().toString();
        if (name.endsWith(".sqlite")) {
          databases.put(name.replace(".sqlite", ""), tables(file));
        } else if (name.endsWith(".sql")) {
          Path database = create(Files.readString(file));
          databases.put(name.replace(".sql", ""), tables(database));
          Files.delete(database);
        }
      }
    }
    return databases;
  }

  /** Runs {@code ddl} in a new temporary database, which the caller deletes. */
  static Path create(String ddl) throws IOException, SQLException {
    Path file = Files.createTempFile("schema", ".sqlite");
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; " + ddl);
    }
    return file;
  }

  private static List<Table> tables(Path file) {
    try (JdbcDatabase database = JdbcDatabase.builder().jdbcUrl("jdbc:sqlite:" + file).build()) {
      return database.readCatalog().tables();
    }
  }
}
