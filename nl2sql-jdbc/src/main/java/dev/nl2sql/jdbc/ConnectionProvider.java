package dev.nl2sql.jdbc;

import dev.nl2sql.User;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Chooses the connection for a user's query: a pool per tenant, say, or a Trino session in the
 * user's name. Called on the asking thread, which is interrupted if the query's time runs out.
 * Applications implement this; it must be thread-safe.
 */
@FunctionalInterface
public interface ConnectionProvider {
  /**
   * Returns a connection to the same kind of server, with the same tables, as the one that the
   * catalog is read from. It must not be in a transaction, and is closed after one query.
   */
  Connection connectionFor(User user) throws SQLException;
}
