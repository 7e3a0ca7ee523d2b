package dev.nl2sql.benchmarks.load;

import com.zaxxer.hikari.HikariDataSource;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;

/** An empty database of a benchmark's own, which is dropped on closing. */
final class ScratchDatabase implements AutoCloseable {
  static final String SQLITE = "sqlite";
  static final String POSTGRESQL = "postgresql";

  private final String url;
  private final Closeable drop;

  private ScratchDatabase(String url, Closeable drop) {
    this.url = url;
    this.drop = drop;
  }

  /** The engines that the arguments name, or else both. */
  static List<String> engines(String[] arguments) {
    List<String> all = List.of(SQLITE, POSTGRESQL);
    List<String> named = all.stream().filter(List.of(arguments)::contains).toList();
    return named.isEmpty() ? all : named;
  }

  static ScratchDatabase on(String engine) throws IOException {
    if (engine.equals(SQLITE)) {
      Path file = Files.createTempFile("load", ".sqlite");
      return new ScratchDatabase("jdbc:sqlite:" + file, () -> Files.delete(file));
    }
    String server = System.getenv("NL2SQL_TEST_POSTGRESQL_URL");
    if (server == null) {
      throw new IllegalStateException("Set PostgreSQL up with scripts/test-servers.");
    }
    String name = "load_" + UUID.randomUUID().toString().substring(0, 8);
    execute(server, List.of("CREATE DATABASE " + name));
    return new ScratchDatabase(
        server.replaceFirst("(//[^/]*/)[^?]*", "$1" + name),
        () -> execute(server, List.of("DROP DATABASE " + name + " WITH (FORCE)")));
  }

  String url() {
    return url;
  }

  static void execute(String url, List<String> statements) {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  static HikariDataSource pool(String url, int size) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(size);
    return pool;
  }

  @Override
  public void close() throws IOException {
    drop.close();
  }
}
