package dev.nl2sql.database;

import java.util.Properties;
import javax.sql.DataSource;

/**
 * Makes a {@link Database} of what the application names. Found by {@link java.util.ServiceLoader}.
 * Both methods connect at once, and throw {@link dev.nl2sql.ConfigurationException} if they cannot.
 * {@code nl2sql-jdbc} has one; yours must be thread-safe.
 */
public interface DatabaseProvider {
  /** Uses the application's data source, which stays open when the database is closed. */
  Database open(DataSource dataSource);

  /** Connects by JDBC URL, with driver properties such as {@code user} and {@code password}. */
  Database open(String jdbcUrl, Properties properties);
}
