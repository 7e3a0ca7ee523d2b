package dev.nl2sql.jdbc;

import dev.nl2sql.User;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Tells the database who asks, for its own row security. Runs before every query and dry run,
 * inside the read-only transaction. If it throws, the query does not run. Applications implement
 * this; it must be thread-safe.
 */
@FunctionalInterface
public interface TransactionHook {
  /**
   * Prepares the transaction, with settings that end with it, such as PostgreSQL's {@code
   * set_config(name, value, true)}. Must not commit, roll back or close the connection.
   */
  void begin(Connection connection, User user) throws SQLException;
}
