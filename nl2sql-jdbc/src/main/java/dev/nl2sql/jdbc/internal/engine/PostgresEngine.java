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
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** PostgreSQL. Every setting is local to the transaction, so the rollback restores them all. */
final class PostgresEngine extends Engine {
  private static final Pattern ROWS = Pattern.compile("\\(cost=\\S+ rows=(\\d+)");
  private static final Pattern COST = Pattern.compile("\\(cost=[\\d.]+?\\.\\.([\\d.]+)");
  private static final Pattern BEYOND_JAVA = Pattern.compile("-?infinity|24:00:00.*");

  /** A shorter timeout that the administrator set for the account stays. */
  private static final String SETTINGS =
      """
      SELECT pg_catalog.set_config('transaction_read_only', 'on', true),
        pg_catalog.set_config('standard_conforming_strings', 'on', true),
        pg_catalog.set_config('search_path', ?, true),
        pg_catalog.set_config('statement_timeout', least(?::int, nullif(1000 * extract(epoch FROM
          pg_catalog.current_setting('statement_timeout')::interval), 0)::int)::text, true)
      """;

  /**
   * The driver loads whole rows before anyone can look at them, so the server weighs them, ends at
   * the first that is past the limit, and sends NULLs in its place. A result then needs no cursor,
   * which would rule out parallel plans. No step here reorders rows.
   */
  private static final String METERED_RESULT =
      """
      WITH weighed AS (
        SELECT q.*, sum(octet_length(ROW(q.*)::text)) OVER so_far AS nl2sql_bytes,
          row_number() OVER so_far AS nl2sql_row
        FROM (SELECT * FROM (%1$s
        ) AS q LIMIT %3$s) AS q WINDOW so_far AS (ROWS UNBOUNDED PRECEDING))
      SELECT fitting.* FROM weighed
      LEFT JOIN LATERAL (SELECT weighed.* WHERE nl2sql_bytes <= %2$s OFFSET 0) AS fitting ON true
      LIMIT (SELECT nl2sql_row FROM weighed WHERE nl2sql_bytes > %2$s LIMIT 1)
      """;

  /** The same for an export, in which each row is weighed alone. */
  private static final String METERED_EXPORT =
      """
      SELECT fitting.* FROM (SELECT * FROM (%1$s
      ) AS q OFFSET 0) AS q LEFT JOIN LATERAL (
        SELECT q.*, true WHERE octet_length(ROW(q.*)::text) <= %2$s OFFSET 0) AS fitting ON true
      """;

  private final List<String> searchPath;

  PostgresEngine(Server server, Session session) throws SQLException {
    super(server, server.version(Dialect.postgresql()));
    this.searchPath = List.copyOf(session.texts("SELECT unnest(current_schemas(false))"));
  }

  @Override
  public CatalogReader catalog() {
    return CatalogQueries.POSTGRESQL.reader(searchPath);
  }

  @Override
  public void begin(Session session, Bounds bounds, Optional<String> tenantSchema)
      throws SQLException {
    refuseUnfinishedWork(session, "SELECT 1 WHERE txid_current_if_assigned() IS NOT NULL");
    session.beginTransaction();
    // Unless it is named, the session's temporary schema comes first.
    String path =
        Stream.concat(tenantSchema.map(List::of).orElse(searchPath).stream(), Stream.of("pg_temp"))
            .map(dialect()::quote)
            .collect(joining(", "));
    session.forEachRow(SETTINGS, List.of(path, String.valueOf(bounds.timeoutMillis())), row -> {});
  }

  /** A prepared statement would take the JSON operator {@code ?} for a parameter. */
  @Override
  public void dryRun(Session session, String sql) throws SQLException {
    session.execute("SELECT FROM (" + sql + "\n) AS q LIMIT 0");
  }

  @Override
  public PlanEstimate estimate(Session session, String sql) throws SQLException {
    String plan = String.join("\n", session.texts("EXPLAIN " + sql));
    PlanEstimate estimate = withLargestRows(plan, ROWS);
    Matcher cost = COST.matcher(plan);
    return cost.find() ? estimate.withCost(Double.parseDouble(cost.group(1))) : estimate;
  }

  @Override
  public Cursor open(Session session, String sql, Bounds bounds) throws SQLException {
    Statement statement = statementUntilEnd(session);
    if (bounds.isExport()) {
      statement.setFetchSize(1);
      ResultSet rows = statement.executeQuery(METERED_EXPORT.formatted(sql, bounds.bytes()));
      return metered(rows, bounds, 1).fetchingInBatches();
    }
    statement.setFetchSize(0);
    String metered = METERED_RESULT.formatted(sql, bounds.bytes(), bounds.rows().getAsInt());
    return metered(statement.executeQuery(metered), bounds, 2);
  }

  private Cursor metered(ResultSet rows, Bounds bounds, int addedColumns) throws SQLException {
    List<ResultColumn> all = Cursor.columnsOf(rows.getMetaData());
    return new Cursor(rows, bounds, this::readerFor, all.subList(0, all.size() - addedColumns));
  }

  /** The statement's own cancel does nothing once the first batch of rows has arrived. */
  @Override
  public void cancel(Session session) throws SQLException {
    Connection connection = session.connection();
    if (connection.getMetaData().getDriverName().startsWith("PostgreSQL")
        && connection.isWrapperFor(PGConnection.class)) {
      connection.unwrap(PGConnection.class).cancelQuery();
    } else {
      super.cancel(session);
    }
  }

  @Override
  CellReader readerFor(int jdbcType, String typeName) {
    return switch (typeName) {
      case "timestamptz" -> unlessBeyondJava(CellReaders.temporal(OffsetDateTime.class));
      case "timetz" -> unlessBeyondJava(CellReaders.temporal(OffsetTime.class));
      case "date", "time", "timestamp" -> unlessBeyondJava(CellReaders.standard(jdbcType));
      case "uuid" -> CellReaders.OBJECT;
      case "money", "bit" -> CellReaders.TEXT;
      default ->
          switch (jdbcType) {
            case Types.ARRAY -> CellReaders.array(this::readerFor);
            case Types.OTHER, Types.STRUCT -> CellReaders.TEXT;
            default -> CellReaders.standard(jdbcType);
          };
    };
  }

  private static CellReader unlessBeyondJava(CellReader reader) {
    return (row, column, room) -> {
      String text = row.getString(column);
      return text == null || BEYOND_JAVA.matcher(text).matches()
          ? text
          : reader.read(row, column, room);
    };
  }

  @Override
  public Kind classify(SQLException failure) {
    boolean tooLarge =
        String.valueOf(failure.getSQLState()).matches("53200|54000")
            || String.valueOf(failure.getMessage())
                .startsWith("Result set exceeded maxResultBuffer");
    return tooLarge ? Kind.TOO_LARGE : super.classify(failure);
  }

  @Override
  public String headline(SQLException failure) {
    return super.headline(failure).replaceFirst("^[^:\"]{1,12}: ", "");
  }
}
