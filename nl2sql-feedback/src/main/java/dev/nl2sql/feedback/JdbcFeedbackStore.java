package dev.nl2sql.feedback;

import dev.nl2sql.internal.text.Texts;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One row for each entry. The revision in an update's condition keeps reviewers apart. An erased
 * entry leaves its row, emptied, so that the {@link #changeToken} only grows.
 */
final class JdbcFeedbackStore implements FeedbackStore {
  private static final int TIMEOUT_SECONDS = 10;
  private static final int SQLITE_CONSTRAINT = 19;

  // The core keeps a table of this name out of every catalog.
  private static final String CREATE =
      """
      CREATE TABLE IF NOT EXISTS nl2sql_feedback (
        partition_key VARCHAR(32) NOT NULL,
        id VARCHAR(16) NOT NULL,
        revision INTEGER NOT NULL,
        entry %s NOT NULL,
        PRIMARY KEY (partition_key, id))
      """;

  interface Connections {
    Connection open() throws SQLException;
  }

  private interface Work<S, T> {
    T on(S source) throws SQLException;
  }

  private final Connections connections;

  private JdbcFeedbackStore(Connections connections) {
    this.connections = connections;
  }

  static JdbcFeedbackStore open(Connections connections) {
    JdbcFeedbackStore store = new JdbcFeedbackStore(connections);
    // Looking first lets an account that may create nothing use a table that was made for it.
    if (!store.hasTable()) {
      try {
        store.transaction(JdbcFeedbackStore::create);
      } catch (SQLException e) {
        // Another instance may have been creating it at the same moment.
        if (!store.hasTable()) {
          throw unavailable("opened or created", e);
        }
      }
    }
    return store;
  }

  private boolean hasTable() {
    try {
      return statement(
          "SELECT partition_key, id, revision, entry FROM nl2sql_feedback WHERE 1 = 0",
          List.of(),
          PreparedStatement::execute);
    } catch (SQLException missing) {
      return false;
    }
  }

  private static boolean create(Connection connection) throws SQLException {
    String text =
        switch (connection.getMetaData().getDatabaseProductName()) {
          case "MariaDB", "MySQL" -> "MEDIUMTEXT";
          case "H2" -> "VARCHAR(" + EntryJson.MAX_LENGTH + ")";
          default -> "TEXT";
        };
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(TIMEOUT_SECONDS);
      return statement.execute(CREATE.formatted(text));
    }
  }

  @Override
  public boolean save(FeedbackEntry entry) {
    String json = EntryJson.inAscii(entry.toJson());
    try {
      int changed =
          entry.revision() == 1
              ? statement(
                  "INSERT INTO nl2sql_feedback (partition_key, id, revision, entry) VALUES (?, ?, 1, ?)",
                  List.of(entry.partition(), entry.id(), json),
                  PreparedStatement::executeUpdate)
              : statement(
                  "UPDATE nl2sql_feedback SET revision = ?, entry = ? WHERE partition_key = ? AND id = ? AND revision = ? AND entry <> ''",
                  List.of(
                      entry.revision(), json, entry.partition(), entry.id(), entry.revision() - 1),
                  PreparedStatement::executeUpdate);
      return changed == 1;
    } catch (SQLException e) {
      if (lostARace(e)) {
        return false;
      }
      throw unavailable("written", e);
    }
  }

  @Override
  public void erase(String partition, Set<String> ids) {
    try {
      for (String id : ids) {
        statement(
            "UPDATE nl2sql_feedback SET revision = revision + 1, entry = '' WHERE partition_key = ? AND id = ? AND entry <> ''",
            List.of(partition, id),
            PreparedStatement::executeUpdate);
      }
    } catch (SQLException e) {
      throw unavailable("written", e);
    }
  }

  /** A duplicate key, or a concurrent update under an isolation level that reports one. */
  private static boolean lostARace(SQLException e) {
    String state = e.getSQLState();
    return state == null
        ? e.getErrorCode() == SQLITE_CONSTRAINT
        : state.startsWith("23") || state.equals("40001");
  }

  @Override
  public List<FeedbackEntry> entries(String partition) {
    return query(
        "SELECT id, entry FROM nl2sql_feedback WHERE partition_key = ? AND entry <> ''",
        partition,
        rows -> {
          List<FeedbackEntry> entries = new ArrayList<>();
          while (rows.next()) {
            entries.add(entry(rows.getString(1), rows.getString(2)));
          }
          return entries;
        });
  }

  private static FeedbackEntry entry(String id, String json) {
    try {
      return FeedbackEntry.fromJson(json);
    } catch (FeedbackException e) {
      throw new FeedbackException(
          e.kind(), "The row '" + id + "' of nl2sql_feedback cannot be read. " + e.getMessage(), e);
    }
  }

  /** Every save or erasure adds one to the sum, in whatever order transactions commit. */
  @Override
  public String changeToken(String partition) {
    return query(
        "SELECT COUNT(*), SUM(revision) FROM nl2sql_feedback WHERE partition_key = ?",
        partition,
        rows -> rows.next() ? rows.getLong(1) + "/" + rows.getLong(2) : "");
  }

  private <T> T query(String sql, String partition, Work<ResultSet, T> reader) {
    try {
      return statement(
          sql,
          List.of(partition),
          statement -> {
            try (ResultSet rows = statement.executeQuery()) {
              return reader.on(rows);
            }
          });
    } catch (SQLException e) {
      throw unavailable("read", e);
    }
  }

  private <T> T statement(String sql, List<Object> values, Work<PreparedStatement, T> work)
      throws SQLException {
    return transaction(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setQueryTimeout(TIMEOUT_SECONDS);
            for (int i = 0; i < values.size(); i++) {
              statement.setObject(i + 1, values.get(i));
            }
            return work.on(statement);
          }
        });
  }

  private <T> T transaction(Work<Connection, T> work) throws SQLException {
    try (Connection connection = connections.open()) {
      if (connection.getAutoCommit()) {
        return work.on(connection);
      }
      try {
        T result = work.on(connection);
        connection.commit();
        return result;
      } catch (SQLException | RuntimeException e) {
        try {
          connection.rollback();
        } catch (SQLException broken) {
          e.addSuppressed(broken);
        }
        throw e;
      }
    }
  }

  private static FeedbackException unavailable(String verb, SQLException e) {
    // Later lines of a driver's message may quote the statement's values.
    String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    return new FeedbackException(
        FeedbackException.Kind.UNAVAILABLE,
        "The table nl2sql_feedback cannot be " + verb + ": " + Texts.clip(cause, 300),
        e);
  }
}
