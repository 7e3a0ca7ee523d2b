package dev.nl2sql.jdbc.internal;

import dev.nl2sql.database.Database;
import dev.nl2sql.database.DatabaseProvider;
import dev.nl2sql.jdbc.JdbcDatabase;
import java.util.Properties;
import javax.sql.DataSource;

/** Offers {@link JdbcDatabase}, with its defaults, to {@link java.util.ServiceLoader}. */
public final class JdbcDatabaseProvider implements DatabaseProvider {
  /** Called by the service loader. */
  public JdbcDatabaseProvider() {}

  @Override
  public Database open(DataSource dataSource) {
    return JdbcDatabase.builder().dataSource(dataSource).build();
  }

  @Override
  public Database open(String jdbcUrl, Properties properties) {
    return JdbcDatabase.builder().jdbcUrl(jdbcUrl, properties).build();
  }
}
