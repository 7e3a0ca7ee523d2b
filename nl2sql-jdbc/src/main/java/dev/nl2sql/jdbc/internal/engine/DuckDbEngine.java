package dev.nl2sql.jdbc.internal.engine;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.ResultColumn;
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
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** DuckDB, whose driver ignores the read-only flag, the row limit and the fetch size. */
final class DuckDbEngine extends Engine {
  private static final Pattern ROWS = Pattern.compile("\"Estimated Cardinality\": \"(\\d+)\"");
  private static final Pattern CATEGORY = Pattern.compile("^([A-Za-z ]{1,30}) Error: ");

  private static final String STREAMING =
      "SELECT value FROM duckdb_settings() WHERE name = 'jdbc_stream_results'";
  private static final int INFINITE_YEAR = 290_000;
  private static final String METERED =
      """
      SELECT CASE WHEN used <= %s THEN COLUMNS(*) END
      FROM (SELECT *, %s AS used FROM (SELECT * FROM (%s
      ) AS q(%s) %s))
      """;

  private final String home;

  DuckDbEngine(Server server, Session session) throws SQLException {
    super(server, server.version(Dialect.duckdb()));
    this.home = session.connection().getSchema();
  }

  @Override
  public CatalogReader catalog() {
    return CatalogQueries.DUCKDB.reader(List.of(home));
  }

  @Override
  public void begin(Session session, Bounds bounds, Optional<String> tenantSchema)
      throws SQLException {
    Connection connection = session.connection();
    // With auto-commit off, the driver starts a transaction of its own that may write.
    if (!connection.getAutoCommit()) {
      connection.rollback();
      connection.setAutoCommit(true);
      session.onEnd(() -> connection.setAutoCommit(false));
    }
    List<String> found = session.texts("SELECT current_schema(), current_setting('search_path')");
    String schema = tenantSchema.orElse(home);
    if (!schema.equals(found.get(0))) {
      setSearchPath(session, dialect().quote(schema));
      session.onEnd(() -> setSearchPath(session, found.get(1)));
    }
    // Only exports are streamed, because the driver loses the text of an early error in a stream.
    if (bounds.isExport() && !session.texts(STREAMING).contains("true")) {
      session.execute("SET SESSION jdbc_stream_results = true");
      // RESET would leave it NULL, on which the driver fails.
      session.onEnd(() -> session.execute("SET SESSION jdbc_stream_results = false"));
    }
    session.execute("BEGIN TRANSACTION READ ONLY");
    session.onEnd(() -> session.execute("ROLLBACK"));
  }

  private void setSearchPath(Session session, String path) throws SQLException {
    session.execute("SET search_path = " + dialect().literal(path));
  }

  @Override
  public boolean canBeCut() {
    return false;
  }

  @Override
  public PlanEstimate estimate(Session session, String sql) throws SQLException {
    return withLargestRows(session.texts("EXPLAIN (FORMAT JSON) " + sql).get(1), ROWS);
  }

  /** The driver copies 2,048 rows at a time into the heap, so DuckDB itself must weigh them. */
  @Override
  public Cursor open(Session session, String sql, Bounds bounds) throws SQLException {
    List<ResultColumn> columns;
    try (PreparedStatement statement = session.prepare(sql)) {
      columns = Cursor.columnsOf(statement.getMetaData());
    }
    List<String> names = IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).toList();
    String rowBytes =
        names.stream()
            .map(name -> "strlen(" + name + "::VARCHAR)")
            .collect(joining(", ", "list_sum([0, ", "])"));
    String metered =
        METERED.formatted(
            bounds.bytes(),
            bounds.isExport() ? rowBytes : "sum(" + rowBytes + ") OVER (ROWS UNBOUNDED PRECEDING)",
            sql,
            String.join(", ", names),
            bounds.isExport() ? "" : "LIMIT " + bounds.rows().getAsInt());

    return new Cursor(
        statementUntilEnd(session).executeQuery(metered), bounds, this::readerFor, columns);
  }

  @Override
  CellReader readerFor(int jdbcType, String typeName) {
    return switch (jdbcType) {
      // Asked for a LocalDate by class, the driver goes through the Julian calendar.
      case Types.DATE -> (row, column, room) -> unlessInfinite(row.getObject(column));
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
          (row, column, room) ->
              unlessInfinite(CellReaders.standard(jdbcType).read(row, column, room));
      default -> CellReaders.OBJECT;
    };
  }

  /** The driver gives infinity as the last day that DuckDB can store. */
  private static @Nullable Object unlessInfinite(@Nullable Object value) {
    int year = value instanceof TemporalAccessor time ? time.get(ChronoField.YEAR) : 0;
    if (Math.abs(year) < INFINITE_YEAR) {
      return value;
    }
    return year > 0 ? "infinity" : "-infinity";
  }

  @Override
  public Kind classify(SQLException failure) {
    return switch (code(failure)) {
      case "Out of Memory" -> Kind.TOO_LARGE;
      case "Permission", "TransactionContext" -> Kind.PERMISSION_DENIED;
      case "IO", "Connection", "FATAL", "HTTP" -> Kind.UNAVAILABLE;
      default -> Kind.INVALID_QUERY;
    };
  }

  @Override
  public String headline(SQLException failure) {
    return CATEGORY.matcher(firstError(failure)).replaceFirst("");
  }

  @Override
  public String code(SQLException failure) {
    return CATEGORY
        .matcher(firstError(failure))
        .results()
        .map(found -> found.group(1))
        .findFirst()
        .orElse("unknown");
  }

  /** The driver may put a complaint of its own about the pending query before the real error. */
  private static String firstError(SQLException failure) {
    String message = String.valueOf(failure.getMessage());
    return message
        .replaceFirst("^.*pending query result\\RError: ", "")
        .lines()
        .findFirst()
        .orElse("");
  }
}
