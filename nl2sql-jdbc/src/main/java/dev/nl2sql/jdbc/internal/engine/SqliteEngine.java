package dev.nl2sql.jdbc.internal.engine;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.jdbc.PlanEstimate;
import dev.nl2sql.jdbc.internal.catalog.CatalogReader;
import dev.nl2sql.jdbc.internal.catalog.SqliteCatalog;
import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.jdbc.internal.rows.Bounds;
import dev.nl2sql.jdbc.internal.rows.CellReader;
import dev.nl2sql.jdbc.internal.rows.CellReaders;
import dev.nl2sql.sql.Dialect;
import java.sql.SQLException;
import java.util.Optional;
import java.util.StringJoiner;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteLimits;
import org.sqlite.core.DB;

/** SQLite, through the Xerial driver. */
final class SqliteEngine extends Engine {
  /** SQLite's limit also covers values that never reach the result, so it is not set lower. */
  private static final int LEAST_VALUE_LIMIT = 16 << 20;

  SqliteEngine(Server server, Session session) throws SQLException {
    super(server, server.version(Dialect.sqlite()));
    if (!server.isAtLeast(3, 37)) {
      throw new ConfigurationException(server + " is too old; use sqlite-jdbc 3.37 or later.");
    }
    // Opening reads nothing, so only this shows whether the file is a database.
    session.texts("SELECT count(*) FROM sqlite_master");
  }

  @Override
  public CatalogReader catalog() {
    return new SqliteCatalog();
  }

  @Override
  public void begin(Session session, Bounds bounds, Optional<String> tenantSchema)
      throws SQLException {
    if (session.texts("PRAGMA query_only").contains("0")) {
      session.execute("PRAGMA query_only = 1");
      session.onEnd(() -> session.execute("PRAGMA query_only = 0"));
    }
    DB database = session.connection().unwrap(SQLiteConnection.class).getDatabase();
    int id = SQLiteLimits.SQLITE_LIMIT_LENGTH.getId();
    int before = database.limit(id, -1);
    database.limit(id, (int) Math.min(before, Math.max(LEAST_VALUE_LIMIT, bounds.bytes())));
    session.onEnd(() -> database.limit(id, before));
  }

  /**
   * Preparing a statement reads and writes no row, and the pragmas would cost more than it does.
   */
  @Override
  public void beginDryRun(Session session, Bounds bounds, Optional<String> tenantSchema) {}

  @Override
  public boolean canBeCut() {
    return false;
  }

  @Override
  public PlanEstimate estimate(Session session, String sql) throws SQLException {
    StringJoiner plan = new StringJoiner("\n");
    session.forEachRow("EXPLAIN QUERY PLAN " + sql, row -> plan.add(row.getString("detail")));
    return PlanEstimate.of(plan.toString());
  }

  /** A value has a type of its own, whatever its column declares. */
  @Override
  CellReader readerFor(int jdbcType, String typeName) {
    return CellReaders.OBJECT;
  }

  @Override
  public Kind classify(SQLException failure) {
    return switch (failure.getErrorCode() & 0xFF) {
      case 1, 20, 25 -> Kind.INVALID_QUERY; // ERROR, MISMATCH, RANGE
      case 3, 8, 23 -> Kind.PERMISSION_DENIED; // PERM, READONLY, AUTH
      case 7, 18 -> Kind.TOO_LARGE; // NOMEM, TOOBIG
      default -> Kind.UNAVAILABLE;
    };
  }

  @Override
  public String headline(SQLException failure) {
    return super.headline(failure).replaceFirst("^\\[\\w+] [^(]*\\((.*)\\)$", "$1");
  }
}
