package dev.nl2sql.jdbc;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/**
 * Adds a kind of database. Found by {@link java.util.ServiceLoader}, or given to {@link
 * JdbcDatabase.Builder#engine}; either way it wins over a built-in engine. Whatever it leaves out
 * is done in plain JDBC. Applications implement this; it must be thread-safe.
 */
public interface EnginePlugin {
  /** Returns the server's dialect, or empty if this plug-in is for another kind of server. */
  Optional<Dialect> dialectFor(DatabaseMetaData server) throws SQLException;

  /** Reads the catalog, or returns empty to have it read through {@link DatabaseMetaData}. */
  default Optional<Catalog> readCatalog(Connection connection) throws SQLException {
    return Optional.empty();
  }

  /**
   * Applies the engine's own read-only mode and time limit. Runs with auto-commit off, at the start
   * of a transaction that is always rolled back; the settings must end with it.
   */
  default void beginTransaction(Connection connection, Duration timeout) throws SQLException {}

  /** Asks the planner about a query without running it. */
  default PlanEstimate estimate(Connection connection, String sql) throws SQLException {
    return PlanEstimate.of("");
  }
}
