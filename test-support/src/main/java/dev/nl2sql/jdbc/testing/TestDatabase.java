package dev.nl2sql.jdbc.testing;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A database that lives for one test, or one class of tests. On Trino it is a schema.
 *
 * <p>DuckDB cannot open a file read-only while it is open for writing: set it up with {@link
 * #execute} before the library opens its URL, or give the library {@link #dataSource()}.
 */
public final class TestDatabase implements AutoCloseable {
  private final TestEngine engine;
  private final String url;
  private final String schema;
  private final Runnable drop;
  private final List<HikariDataSource> pools = new CopyOnWriteArrayList<>();

  TestDatabase(TestEngine engine, String url, String schema, Runnable drop) {
    this.engine = engine;
    this.url = url;
    this.schema = schema;
    this.drop = drop;
  }

  /** The engine that it runs on. */
  public TestEngine engine() {
    return engine;
  }

  /** Its JDBC URL, with the credentials of an account that may do everything. */
  public String url() {
    return url;
  }

  /** The schema that unqualified tables are created in; empty on SQLite. */
  public String schema() {
    return schema;
  }

  /** Runs and commits set-up statements, one to a string. */
  public TestDatabase execute(String... statements) {
    run(url, statements);
    return this;
  }

  /** Adds many rows to a table. Each is a list of literals, such as {@code 1, 'tea', NULL}. */
  public TestDatabase insert(String table, List<String> rows) {
    if (engine != TestEngine.TRINO) {
      return execute("INSERT INTO " + table + " VALUES (" + String.join("), (", rows) + ")");
    }
    try (Connection connection = connect()) {
      TrinoRows.insert(connection, table, rows);
      return this;
    } catch (SQLException e) {
      throw new IllegalStateException("Set-up failed: the rows of " + table, e);
    }
  }

  /** Opens a connection, which the caller closes. */
  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  /** Returns a new pool of four connections that is closed with this database. */
  public HikariDataSource dataSource() {
    return dataSource(4);
  }

  /** Returns a new pool that is closed with this database. It can be set up until first used. */
  public HikariDataSource dataSource(int size) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMinimumIdle(0);
    pool.setMaximumPoolSize(size);
    pools.add(pool);
    return pool;
  }

  /** Drops the database. */
  @Override
  public void close() {
    pools.forEach(HikariDataSource::close);
    drop.run();
  }

  static void run(String url, String... statements) {
    try (Connection connection = DriverManager.getConnection(url)) {
      for (String sql : statements) {
        try (Statement statement = connection.createStatement()) {
          statement.execute(sql);
        } catch (SQLException e) {
          throw new IllegalStateException("Set-up failed: " + sql, e);
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException("The test database cannot be reached", e);
    }
  }
}
