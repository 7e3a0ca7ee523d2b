package dev.nl2sql.jdbc.internal.connection;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One use of a borrowed connection, which remembers how to undo what was changed on it. */
public final class Session {
  private static final Logger log = LoggerFactory.getLogger(Session.class);

  private final Connection connection;
  private final Deque<Action> undo = new ArrayDeque<>();
  private volatile @Nullable Statement current;

  /** A step that talks to the database. */
  @FunctionalInterface
  public interface Action {
    void run() throws SQLException;
  }

  /** Takes one row of a result. */
  @FunctionalInterface
  public interface RowAction {
    void accept(ResultSet row) throws SQLException;
  }

  public Session(Connection connection) {
    this.connection = connection;
  }

  public Connection connection() {
    return connection;
  }

  /** The statement made last, which is the one to cancel. Safe to call from any thread. */
  public @Nullable Statement current() {
    return current;
  }

  /** Returns a statement that sends its text as it is, and that the caller closes. */
  public Statement statement() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    current = statement;
    return statement;
  }

  /** Returns a prepared statement, which the caller closes. */
  public PreparedStatement prepare(String sql) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    current = statement;
    return statement;
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = statement()) {
      statement.execute(sql);
    }
  }

  public void forEachRow(String sql, RowAction action) throws SQLException {
    try (Statement statement = statement();
        ResultSet rows = statement.executeQuery(sql)) {
      while (rows.next()) {
        action.accept(rows);
      }
    }
  }

  public void forEachRow(String sql, List<String> parameters, RowAction action)
      throws SQLException {
    try (PreparedStatement statement = prepare(sql)) {
      for (int i = 0; i < parameters.size(); i++) {
        statement.setString(i + 1, parameters.get(i));
      }
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          action.accept(rows);
        }
      }
    }
  }

  /** Returns every cell of a small result as text, row after row, with NULL as empty. */
  public List<String> texts(String sql) throws SQLException {
    List<String> texts = new ArrayList<>();
    forEachRow(
        sql,
        row -> {
          for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            texts.add(text(row, i));
          }
        });
    return texts;
  }

  /** Returns a cell as text, with NULL as empty. */
  public static String text(ResultSet row, int column) throws SQLException {
    return Objects.toString(row.getString(column), "");
  }

  /** Registers a step for {@link #end}. The last registered runs first. */
  public void onEnd(Action action) {
    undo.push(action);
  }

  /** Turns auto-commit off until the end, when everything is rolled back. */
  public void beginTransaction() throws SQLException {
    boolean autoCommit = connection.getAutoCommit();
    connection.setAutoCommit(false);
    // One step, because turning auto-commit on after a failed rollback would commit.
    onEnd(
        () -> {
          connection.rollback();
          connection.setAutoCommit(autoCommit);
        });
  }

  /** Sets the driver's read-only flag until the end. */
  public void setReadOnly() throws SQLException {
    if (!connection.isReadOnly()) {
      connection.setReadOnly(true);
      onEnd(() -> connection.setReadOnly(false));
    }
  }

  /** Makes {@code schema} the default until the end. */
  public void setSchema(String schema) throws SQLException {
    String before = connection.getSchema();
    if (!schema.isEmpty() && !schema.equals(before)) {
      connection.setSchema(schema);
      onEnd(() -> connection.setSchema(before));
    }
  }

  /** Undoes every change, and returns whether the connection is as it was found. */
  public boolean end() {
    boolean restored = true;
    while (!undo.isEmpty()) {
      try {
        undo.pop().run();
      } catch (SQLException | RuntimeException e) {
        log.debug("A connection could not be restored", e);
        restored = false;
      }
    }
    return restored;
  }

  /** Cuts the connection, if its driver can. Safe to call from any thread. */
  public void abort() {
    try {
      connection.abort(Runnable::run);

    } catch (SQLException | RuntimeException e) {
      log.trace("A connection could not be cut", e);
    }
  }
}
