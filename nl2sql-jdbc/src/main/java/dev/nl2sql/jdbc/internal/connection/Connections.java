package dev.nl2sql.jdbc.internal.connection;

import dev.nl2sql.ConfigurationException;
import java.sql.Connection;
import java.sql.SQLException;
import org.slf4j.LoggerFactory;

/** Where connections come from. By default they are the application's, and go back by closing. */
@FunctionalInterface
public interface Connections extends AutoCloseable {
  Connection borrow() throws SQLException;

  /** Gives a connection back; one that is not {@code reusable} is broken. */
  default void release(Connection connection, boolean reusable) {
    try {
      connection.close();
    } catch (SQLException e) {
      LoggerFactory.getLogger(Connections.class).debug("A connection could not be closed", e);
    }
  }

  /** Says why there is no connection and what to do, for whoever set the library up. */
  default ConfigurationException explain(SQLException failure) {
    return ConnectionAdvice.explain(failure, "the data source", Secrets.none());
  }

  @Override
  default void close() {}
}
