package dev.nl2sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** A pooled connection's identity, and everything on it that a query might leave changed. */
record SessionState(
    Connection physical,
    boolean autoCommit,
    boolean readOnly,
    String schema,
    List<String> settings) {

  static SessionState of(TestEngine engine, DataSource pool) throws SQLException {
    String sql =
        switch (engine) {
          case SQLITE -> "SELECT query_only, length(zeroblob(20000000)) FROM pragma_query_only";
          case H2 -> "SELECT TRANSACTION_ID(), CURRENT_SCHEMA";
          case DUCKDB ->
              "SELECT current_setting('search_path'), coalesce(value, 'false') FROM duckdb_settings()"
                  + " WHERE name = 'jdbc_stream_results'";
          case POSTGRESQL -> "SELECT name, setting FROM pg_settings WHERE context = 'user'";
          case MARIADB ->
              "SELECT DATABASE(), @@sql_mode, @@tx_read_only, @@max_statement_time, @@in_transaction,"
                  + " @@sql_select_limit, @@max_recursive_iterations, @@group_concat_max_len";
          case TRINO -> "SELECT current_schema";
        };
    try (Connection connection = pool.getConnection()) {
      Connection physical = connection.unwrap(Connection.class);
      return new SessionState(
          physical,
          physical.getAutoCommit(),
          physical.isReadOnly(),
          physical.getSchema(),
          texts(connection, sql));
    }
  }

  /** Asks a server, on another connection, whether it is still working on a cross join. */
  static void awaitNoRunaway(TestDatabase database) throws SQLException, InterruptedException {
    String running =
        switch (database.engine()) {
          case POSTGRESQL ->
              "SELECT query FROM pg_stat_activity WHERE state <> 'idle' AND datname = current_database()";
          case MARIADB -> "SELECT info FROM information_schema.processlist WHERE db = DATABASE()";
          case TRINO ->
              "SELECT query FROM system.runtime.queries WHERE state NOT IN ('FINISHED', 'FAILED')"
                  + " AND source = current_schema";
          default -> "";
        };
    if (running.isEmpty()) {
      return; // An embedded query has ended when its call has.
    }
    try (Connection connection = database.connect()) {
      for (int i = 0; i < 50 && texts(connection, running).toString().contains("numbers"); i++) {
        Thread.sleep(100);
      }
      assertThat(texts(connection, running).toString()).doesNotContain("numbers");
    }
  }

  static List<String> texts(Connection connection, String sql) throws SQLException {
    List<String> texts = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          texts.add(rows.getString(i));
        }
      }
    }
    return texts;
  }
}
