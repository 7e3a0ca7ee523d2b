package dev.nl2sql.benchmarks.catalog;

import com.zaxxer.hikari.HikariDataSource;
import dev.langchain4j.experimental.rag.content.retriever.sql.SqlDatabaseContentRetriever;
import dev.langchain4j.model.chat.ChatModel;
import dev.nl2sql.jdbc.JdbcDatabase;
import dev.nl2sql.sql.Catalog;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.UUID;
import javax.sql.DataSource;

/**
 * Times reading a PostgreSQL catalog of 1,000 tables against the start-up of langchain4j's
 * retriever, in turns, on the same pool. It makes a database of its own, and drops it.
 */
public final class CatalogBenchmark {
  private static final int TABLES = 1_000;
  private static final int COLUMNS = 10;
  private static final int ROUNDS = 5;

  private CatalogBenchmark() {}

  public static void main(String[] arguments) throws SQLException {
    String server =
        arguments.length > 0 && arguments[0].startsWith("jdbc:")
            ? arguments[0]
            : System.getenv("NL2SQL_TEST_POSTGRESQL_URL");
    if (server == null) {
      System.err.println("Give a PostgreSQL URL, or set one up with scripts/test-servers.");
      System.exit(2);
      return;
    }
    String name = "catalog_" + UUID.randomUUID().toString().substring(0, 8);
    try (Connection admin = DriverManager.getConnection(server);
        Statement statement = admin.createStatement()) {
      statement.execute("CREATE DATABASE " + name);
      try (HikariDataSource pool = new HikariDataSource()) {
        pool.setJdbcUrl(server.replaceFirst("(//[^/]*/)[^?]*", "$1" + name));
        pool.setMaximumPoolSize(1);
        createTables(pool);
        compare(pool);
      } finally {
        statement.execute("DROP DATABASE " + name);
      }
    }
  }

  private static void createTables(DataSource pool) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      for (int i = 0; i < TABLES; i++) {
        statement.execute(
            """
            CREATE TABLE t%1$d (id int PRIMARY KEY, parent_id int REFERENCES t%2$d,
              name varchar(80), status varchar(10), amount numeric(12, 2), quantity int,
              active boolean, due date, created timestamptz, note text);
            COMMENT ON TABLE t%1$d IS 'Table number %1$d';
            COMMENT ON COLUMN t%1$d.amount IS 'In euros'
            """
                .formatted(i, i / 2));
      }
    }
  }

  private static void compare(DataSource pool) {
    double[] ours = new double[ROUNDS];
    double[] peers = new double[ROUNDS];
    System.out.println("round   nl2sql ms   langchain4j ms   ratio");
    for (int round = 0; round < ROUNDS; round++) {
      ours[round] = millis(() -> readCatalog(pool));
      peers[round] =
          millis(
              () ->
                  SqlDatabaseContentRetriever.builder()
                      .dataSource(pool)
                      .chatModel(new ChatModel() {})
                      .build());
      print(round == 0 ? "cold" : String.valueOf(round + 1), ours[round], peers[round]);
    }
    Arrays.sort(ours);
    Arrays.sort(peers);
    print("median", ours[ROUNDS / 2], peers[ROUNDS / 2]);
  }

  private static void readCatalog(DataSource pool) {
    try (JdbcDatabase database = JdbcDatabase.builder().dataSource(pool).build()) {
      Catalog catalog = database.readCatalog();
      long complete =
          catalog.tables().stream()
              .filter(table -> table.columns().size() == COLUMNS && !table.comment().isEmpty())
              .filter(table -> table.primaryKey().size() == 1 && table.foreignKeys().size() == 1)
              .count();
      if (complete != TABLES) {
        throw new IllegalStateException("Only " + complete + " tables were read in full");
      }
    }
  }

  private static double millis(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  private static void print(String round, double ours, double peer) {
    System.out.printf("%-6s %10.0f %16.0f %7.3f%n", round, ours, peer, ours / peer);
  }
}
