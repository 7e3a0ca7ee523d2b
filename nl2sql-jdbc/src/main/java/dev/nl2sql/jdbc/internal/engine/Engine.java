package dev.nl2sql.jdbc.internal.engine;

import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.jdbc.PlanEstimate;
import dev.nl2sql.jdbc.internal.catalog.CatalogReader;
import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.jdbc.internal.rows.Bounds;
import dev.nl2sql.jdbc.internal.rows.CellReader;
import dev.nl2sql.jdbc.internal.rows.CellReaders;
import dev.nl2sql.jdbc.internal.rows.Cursor;
import dev.nl2sql.sql.Dialect;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** How one kind of database behaves behind JDBC. The defaults are what JDBC promises. Immutable. */
public abstract class Engine {
  private final Server server;
  private final Dialect dialect;

  Engine(Server server, Dialect dialect) {
    this.server = server;
    this.dialect = dialect;
  }

  public final Dialect dialect() {
    return dialect;
  }

  public final String product() {
    return server.toString();
  }

  public abstract CatalogReader catalog();

  /**
   * Makes the session read-only and has it read SQL as the guard does, until it ends.
   *
   * @param tenantSchema the schema of unqualified names, if not the catalog's
   */
  public abstract void begin(Session session, Bounds bounds, Optional<String> tenantSchema)
      throws SQLException;

  /** Sets up a session in which a query will only be {@linkplain #dryRun tried}. */
  public void beginDryRun(Session session, Bounds bounds, Optional<String> tenantSchema)
      throws SQLException {
    begin(session, bounds, tenantSchema);
  }

  public void dryRun(Session session, String sql) throws SQLException {
    try (PreparedStatement statement = session.prepare(sql)) {
      statement.getMetaData();
    }
  }

  public abstract PlanEstimate estimate(Session session, String sql) throws SQLException;

  /** Starts a query, whose statement is closed when the session ends. */
  public Cursor open(Session session, String sql, Bounds bounds) throws SQLException {
    Statement statement = statementUntilEnd(session);
    statement.setMaxRows(bounds.rows().orElse(0));
    return new Cursor(statement.executeQuery(sql), bounds, this::readerFor);
  }

  /** Stops what the session is running. Called from another thread. */
  public void cancel(Session session) throws SQLException {
    Statement statement = session.current();
    if (statement != null) {
      statement.cancel();
    }
  }

  /** Whether aborting a connection frees the thread that waits on it, as closing a socket does. */
  public boolean canBeCut() {
    return true;
  }

  /** Called after the last row; throws if the engine has silently left something out. */
  public void verifyComplete(Session session) throws SQLException {}

  /** Called when the rest of a result is not wanted, before its statement is closed. */
  public void abandon(Session session, Cursor cursor) throws SQLException {}

  CellReader readerFor(int jdbcType, String typeName) {
    return CellReaders.standard(jdbcType);
  }

  public Kind classify(SQLException failure) {
    String state = String.valueOf(failure.getSQLState());
    if (state.matches("(08|28|40|53|57P|58).*")
        || failure instanceof SQLNonTransientConnectionException
        || failure instanceof SQLTransientConnectionException
        || failure instanceof SQLRecoverableException) {
      return Kind.UNAVAILABLE;
    }
    if (state.equals("57014") || failure instanceof SQLTimeoutException) {
      return Kind.TIMEOUT;
    }
    return state.matches("42501|25006") ? Kind.PERMISSION_DENIED : Kind.INVALID_QUERY;
  }

  /** Returns the error without the hints and the statement that follow it. */
  public String headline(SQLException failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  /** Returns a name for the error that says nothing of the data. */
  public String code(SQLException failure) {
    String state = failure.getSQLState();
    return state != null ? state : String.valueOf(failure.getErrorCode());
  }

  static Statement statementUntilEnd(Session session) throws SQLException {
    Statement statement = session.statement();
    session.onEnd(statement::close);
    return statement;
  }

  /** A session ends in a rollback, which must not take the application's own work with it. */
  static void refuseUnfinishedWork(Session session, String sqlThatFindsIt) throws SQLException {
    if (!session.connection().getAutoCommit() && !session.texts(sqlThatFindsIt).isEmpty()) {
      throw unfinishedWork();
    }
  }

  static DatabaseException unfinishedWork() {
    return new DatabaseException(
        Kind.UNAVAILABLE,
        "The connection is in one of the application's transactions; supply one that is not.");
  }

  /** Returns a plan with the largest of the row counts that the pattern finds in it. */
  static PlanEstimate withLargestRows(String plan, Pattern rows) {
    OptionalDouble largest =
        rows.matcher(plan).results().mapToDouble(found -> Double.parseDouble(found.group(1))).max();
    PlanEstimate estimate = PlanEstimate.of(plan);
    return largest.isPresent() ? estimate.withRows(largest.getAsDouble()) : estimate;
  }
}
