package dev.nl2sql.jdbc;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.QueryResult;
import dev.nl2sql.RowHandler;
import dev.nl2sql.database.Database;
import dev.nl2sql.database.QueryRequest;
import dev.nl2sql.jdbc.internal.catalog.TableFilter;
import dev.nl2sql.jdbc.internal.connection.Connections;
import dev.nl2sql.jdbc.internal.connection.JdbcUrl;
import dev.nl2sql.jdbc.internal.connection.UrlPool;
import dev.nl2sql.jdbc.internal.engine.Engine;
import dev.nl2sql.jdbc.internal.engine.Engines;
import dev.nl2sql.jdbc.internal.execution.Hooks;
import dev.nl2sql.jdbc.internal.execution.QueryRunner;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A database behind a JDBC driver: SQLite, H2, DuckDB, PostgreSQL, MySQL, MariaDB, Trino, or any
 * other with a conservative ANSI dialect. Thread-safe.
 *
 * <p>Each query borrows a connection, runs in a read-only transaction under a watchdog, and gives
 * the connection back with its settings as they were found.
 */
public final class JdbcDatabase implements Database {
  private final Connections connections;
  private final Dialect dialect;
  private final String product;
  private final TableFilter filter;
  private final Hooks hooks;
  private final QueryRunner runner;

  private JdbcDatabase(Builder builder, Connections connections, Engine engine) {
    this.connections = connections;
    this.dialect = builder.dialect != null ? builder.dialect : engine.dialect();
    this.product = engine.product();
    this.filter = new TableFilter(builder.included, builder.excluded);
    this.hooks =
        new Hooks(
            builder.connectionProvider,
            List.copyOf(builder.transactionHooks),
            List.copyOf(builder.executionHooks));
    this.runner = new QueryRunner(engine, connections, hooks);
  }

  /** Returns a builder, which needs a data source or a URL. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public Dialect dialect() {
    return dialect;
  }

  @Override
  public String product() {
    return product;
  }

  /** Reads the tables that the patterns admit, giving up after five minutes. */
  @Override
  public Catalog readCatalog() {
    return runner.readCatalog(filter);
  }

  @Override
  public void dryRun(QueryRequest request) {
    runner.dryRun(request);
  }

  @Override
  public QueryResult execute(QueryRequest request) {
    return runner.execute(request);
  }

  @Override
  public long stream(QueryRequest request, RowHandler handler) {
    return runner.stream(request, handler);
  }

  @Override
  public boolean variesByUser() {
    return hooks.varyByUser();
  }

  /** Stops the queries that are running, and closes the connections opened from a URL. */
  @Override
  public void close() {
    runner.close();
    connections.close();
  }

  @Override
  public String toString() {
    return "JdbcDatabase[" + product + "]";
  }

  /** Sets up a {@link JdbcDatabase}. Not thread-safe. */
  public static final class Builder {
    private final List<String> included = new ArrayList<>();
    private final List<String> excluded = new ArrayList<>();
    private final List<TransactionHook> transactionHooks = new ArrayList<>();
    private final List<ExecutionHook> executionHooks = new ArrayList<>();
    private @Nullable DataSource dataSource;
    private @Nullable JdbcUrl url;
    private @Nullable ConnectionProvider connectionProvider;
    private @Nullable EnginePlugin plugin;
    private @Nullable Dialect dialect;

    private Builder() {}

    /** Borrows connections from the application's data source, which is never closed. */
    public Builder dataSource(DataSource dataSource) {
      this.dataSource = requireNonNull(dataSource, "dataSource");
      return this;
    }

    /**
     * Opens up to ten connections as they are needed, and keeps them until {@link #close()}. A
     * database file is never created.
     */
    public Builder jdbcUrl(String url) {
      return jdbcUrl(url, new Properties());
    }

    /** As {@link #jdbcUrl(String)}, with credentials. */
    public Builder jdbcUrl(String url, String user, String password) {
      Properties properties = new Properties();
      properties.setProperty("user", requireNonNull(user, "user"));
      properties.setProperty("password", requireNonNull(password, "password"));
      return jdbcUrl(url, properties);
    }

    /** As {@link #jdbcUrl(String)}, with properties for the driver. */
    public Builder jdbcUrl(String url, Properties properties) {
      this.url = new JdbcUrl(requireNonNull(url, "url"), properties);
      return this;
    }

    /**
     * Runs each query on a connection chosen for its user. The data source or URL is then used only
     * for the catalog.
     */
    public Builder connectionProvider(ConnectionProvider provider) {
      this.connectionProvider = requireNonNull(provider, "provider");
      return this;
    }

    /** Adds a hook that runs at the start of each query's transaction. */
    public Builder onTransaction(TransactionHook hook) {
      transactionHooks.add(requireNonNull(hook, "hook"));
      return this;
    }

    /** Adds a hook that sees each query before it runs, and may refuse it. */
    public Builder beforeExecution(ExecutionHook hook) {
      executionHooks.add(requireNonNull(hook, "hook"));
      return this;
    }

    /**
     * Keeps only the tables that match a pattern: {@code table} or {@code schema.table}, in any
     * case, with {@code *} for any text. The default is every table; on MySQL, MariaDB and Trino,
     * every table of the connection's own schema, until a pattern names others.
     *
     * @throws IllegalArgumentException if a pattern is blank
     */
    public Builder include(String... patterns) {
      included.addAll(notBlank(patterns));
      return this;
    }

    /** Leaves out the tables that match a pattern, written as for {@link #include}. */
    public Builder exclude(String... patterns) {
      excluded.addAll(notBlank(patterns));
      return this;
    }

    /** Uses this dialect instead of the one that the server's name suggests. */
    public Builder dialect(Dialect dialect) {
      this.dialect = requireNonNull(dialect, "dialect");
      return this;
    }

    /** Uses this plug-in instead of looking for one. */
    public Builder engine(EnginePlugin plugin) {
      this.plugin = requireNonNull(plugin, "plugin");
      return this;
    }

    /**
     * Connects, and finds out what kind of database it is.
     *
     * @throws ConfigurationException if the database cannot be used; the message says what to do
     */
    public JdbcDatabase build() {
      Connections connections = connections();
      try {
        return new JdbcDatabase(this, connections, detectEngine(connections));
      } catch (SQLException e) {
        connections.close();
        throw connections.explain(e);
      } catch (RuntimeException e) {
        connections.close();
        throw e;
      }
    }

    private Connections connections() {
      if (dataSource != null && url == null) {
        return dataSource::getConnection;
      }
      if (url != null && dataSource == null) {
        return new UrlPool(url);
      }
      throw new ConfigurationException("Name the database with one of dataSource() and jdbcUrl().");
    }

    private Engine detectEngine(Connections connections) throws SQLException {
      Connection connection = connections.borrow();
      try {
        return Engines.detect(connection, plugin);
      } catch (UncheckedIOException e) {
        // Trino's driver connects only when first used, and then fails in this way.
        throw new SQLException(e.getMessage(), e);
      } finally {
        connections.release(connection, true);
      }
    }

    private static List<String> notBlank(String... patterns) {
      List<String> list = List.of(patterns);
      if (list.stream().anyMatch(String::isBlank)) {
        throw new IllegalArgumentException("A table pattern must not be blank");
      }
      return list;
    }
  }
}
