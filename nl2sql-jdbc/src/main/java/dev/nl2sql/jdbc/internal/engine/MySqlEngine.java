package dev.nl2sql.jdbc.internal.engine;

import static dev.nl2sql.jdbc.internal.connection.Session.text;

import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.jdbc.PlanEstimate;
import dev.nl2sql.jdbc.internal.catalog.CatalogQueries;
import dev.nl2sql.jdbc.internal.catalog.CatalogReader;
import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.jdbc.internal.rows.Bounds;
import dev.nl2sql.jdbc.internal.rows.CellReader;
import dev.nl2sql.jdbc.internal.rows.CellReaders;
import dev.nl2sql.jdbc.internal.rows.Cursor;
import dev.nl2sql.sql.Dialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB, through either one's driver. */
final class MySqlEngine extends Engine {
  private static final int TRANSACTION_IN_PROGRESS = 1568;

  private final MySqlSettings settings;
  private final boolean mariaDbDriver;
  private final String home;

  MySqlEngine(Server server, Session session) throws SQLException {
    super(
        server,
        server.version(server.name().equals("MariaDB") ? Dialect.mariadb() : Dialect.mysql()));
    this.settings = new MySqlSettings(server);
    this.mariaDbDriver = session.connection().getMetaData().getDriverName().startsWith("MariaDB");
    this.home = session.texts("SELECT DATABASE()").get(0);
  }

  @Override
  public CatalogReader catalog() {
    return CatalogQueries.MYSQL.reader(home.isEmpty() ? List.of() : List.of(home));
  }

  @Override
  public void begin(Session session, Bounds bounds, Optional<String> tenantSchema)
      throws SQLException {
    if (!session.connection().getAutoCommit()) {
      try {
        session.execute("SET TRANSACTION READ ONLY");
      } catch (SQLException e) {
        if (e.getErrorCode() == TRANSACTION_IN_PROGRESS) {
          throw unfinishedWork();
        }
        throw e;
      }
    }
    settings.apply(session, bounds, tenantSchema.orElse(home));
    session.beginTransaction();
  }

  /** EXPLAIN evaluates some subqueries, and one of the drivers runs a query to describe it. */
  @Override
  public void dryRun(Session session, String sql) throws SQLException {
    String literal = "'" + sql.replace("\\", "\\\\").replace("'", "''") + "'";
    session.execute("PREPARE nl2sql_dry_run FROM " + literal);
    session.execute("DEALLOCATE PREPARE nl2sql_dry_run");
  }

  /** The tables of one SELECT are joined in nested loops, so their rows multiply. */
  @Override
  public PlanEstimate estimate(Session session, String sql) throws SQLException {
    StringJoiner plan = new StringJoiner("\n");
    Map<String, Double> rowsBySelect = new HashMap<>();
    session.forEachRow(
        "EXPLAIN FORMAT=TRADITIONAL " + sql,
        row -> {
          StringJoiner line = new StringJoiner("\t");
          for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            line.add(text(row, i));
          }
          plan.add(line.toString());
          rowsBySelect.merge(text(row, 1), Math.max(1, row.getDouble("rows")), (a, b) -> a * b);
        });
    return PlanEstimate.of(plan.toString()).withRows(Collections.max(rowsBySelect.values()));
  }

  /** Rows are taken off the socket one at a time, which costs no round trips. */
  @Override
  public Cursor open(Session session, String sql, Bounds bounds) throws SQLException {
    Statement statement = session.statement();
    session.onEnd(() -> closeAfterKill(statement));
    statement.setFetchSize(mariaDbDriver ? 1 : Integer.MIN_VALUE);
    return new Cursor(statement.executeQuery(sql), bounds, this::readerFor);
  }

  private void closeAfterKill(Statement statement) throws SQLException {
    try {
      statement.close();
    } catch (SQLException e) {
      if (classify(e) != Kind.TIMEOUT) {
        throw e;
      }
    }
  }

  /** MariaDB's statement ignores a cancel that comes between two rows. */
  @Override
  public void cancel(Session session) throws SQLException {
    Connection connection = session.connection();
    if (mariaDbDriver && connection.isWrapperFor(org.mariadb.jdbc.Connection.class)) {
      connection.unwrap(org.mariadb.jdbc.Connection.class).cancelCurrentQuery();
    } else {
      super.cancel(session);
    }
  }

  /** Closing reads every remaining row, and a query's own LIMIT overrides the session's. */
  @Override
  public void abandon(Session session, Cursor cursor) throws SQLException {
    if (cursor.isAtLimit() && !cursor.next()) {
      return;
    }
    if (mariaDbDriver) {
      cancel(session);
    } else {
      // MySQL's driver cannot cancel a query whose rows have begun to arrive.
      session.abort();
    }
  }

  /** A value that outgrows the server's buffers becomes NULL, or is cut, with only a warning. */
  @Override
  public void verifyComplete(Session session) throws SQLException {
    Statement statement = session.current();
    SQLWarning warning = statement == null ? null : statement.getWarnings();
    for (; warning != null; warning = warning.getNextWarning()) {
      if (classify(warning) == Kind.TOO_LARGE) {
        throw warning;
      }
    }
  }

  @Override
  CellReader readerFor(int jdbcType, String typeName) {
    if (typeName.equals("YEAR")) {
      return (row, column, room) -> row.getString(column) == null ? null : row.getLong(column);
    }
    return switch (jdbcType) {
      case Types.BIT, Types.BOOLEAN -> MySqlEngine::flag;
      case Types.DATE -> CellReaders.parsed(LocalDate::parse);
      case Types.TIME -> CellReaders.parsed(LocalTime::parse);
      case Types.TIMESTAMP -> MySqlEngine::timestamp;
      case Types.LONGVARCHAR, Types.VARCHAR, Types.CLOB ->
          CellReaders.measuredFirst(CellReaders.TEXT);
      case Types.LONGVARBINARY, Types.VARBINARY, Types.BLOB ->
          CellReaders.measuredFirst(CellReaders.BYTES);
      default -> CellReaders.OBJECT;
    };
  }

  /** The driver's text passes through the JVM's zone, so it serves only for dates with zeros. */
  private static @Nullable Object timestamp(ResultSet row, int column, long room)
      throws SQLException {
    LocalDateTime time;
    try {
      time = row.getObject(column, LocalDateTime.class);
    } catch (SQLException e) {
      time = null;
    }
    return time != null ? time : row.getString(column);
  }

  /** Drivers take every TINYINT(1) for a boolean, even one that holds a rating of 5. */
  private static @Nullable Object flag(ResultSet row, int column, long room) throws SQLException {
    Object value = row.getObject(column);
    if (!(value instanceof Boolean)) {
      return value;
    }
    long number = row.getLong(column);
    return number == 0 || number == 1 ? value : (Object) number;
  }

  @Override
  public Kind classify(SQLException failure) {
    // MariaDB's driver refuses a row that is too large for the heap, and hangs up.
    if (String.valueOf(failure.getCause()).contains("MaxAllowedPacketException")) {
      return Kind.TOO_LARGE;
    }
    return switch (failure.getErrorCode()) {
      case 1317, 1969, 3024 -> Kind.TIMEOUT;
      case 1044, 1142, 1143, 1227, 1370, 1792 -> Kind.PERMISSION_DENIED;
      case 1153, 1260, 1301 -> Kind.TOO_LARGE;
      case 1053, 1205, 1927 -> Kind.UNAVAILABLE;
      default -> super.classify(failure);
    };
  }

  @Override
  public String headline(SQLException failure) {
    return super.headline(failure).replaceFirst("^\\(conn=\\d+\\) ", "");
  }

  @Override
  public String code(SQLException failure) {
    return String.valueOf(failure.getErrorCode());
  }
}
