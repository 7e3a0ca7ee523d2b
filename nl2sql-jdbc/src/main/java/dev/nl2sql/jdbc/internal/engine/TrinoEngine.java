package dev.nl2sql.jdbc.internal.engine;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.jdbc.PlanEstimate;
import dev.nl2sql.jdbc.internal.catalog.CatalogQueries;
import dev.nl2sql.jdbc.internal.catalog.CatalogReader;
import dev.nl2sql.jdbc.internal.catalog.MetadataCatalog;
import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.jdbc.internal.rows.Bounds;
import dev.nl2sql.jdbc.internal.rows.CellReader;
import dev.nl2sql.jdbc.internal.rows.CellReaders;
import dev.nl2sql.jdbc.internal.rows.Cursor;
import dev.nl2sql.sql.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** Trino and Presto, within the one catalog that the connection names. */
final class TrinoEngine extends Engine {
  private static final Pattern ROWS = Pattern.compile("\\{rows: (\\d+)");

  // Error codes come in blocks of 65,536: the user's, internal ones, resources, connectors.
  private static final int INTERNAL_ERRORS = 0x1_0000;
  private static final int RESOURCE_ERRORS = 0x2_0000;
  private static final int PERMISSION_DENIED = 4;
  private static final int READ_ONLY_VIOLATION = 23;
  private static final int PAGE_TOO_LARGE = INTERNAL_ERRORS + 2;
  private static final int EXCEEDED_TIME_LIMIT = RESOURCE_ERRORS + 3;

  private final boolean presto;
  private final String database;
  private final String home;

  TrinoEngine(Server server, Session session) throws SQLException {
    super(server, Dialect.trino());
    this.presto = server.name().equals("Presto");
    this.database = Objects.toString(session.connection().getCatalog(), "");
    this.home = Objects.toString(session.connection().getSchema(), "");
    if (database.isEmpty()) {
      throw new ConfigurationException(
          "The connection to %s names no catalog; end its URL with /catalog/schema."
              .formatted(server.name()));
    }
  }

  @Override
  public CatalogReader catalog() {
    return presto
        ? new MetadataCatalog(home, schema -> home.isEmpty() || schema.equals(home), false)
        : CatalogQueries.TRINO.reader(home.isEmpty() ? List.of() : List.of(home));
  }

  @Override
  public void begin(Session session, Bounds bounds, Optional<String> tenantSchema)
      throws SQLException {
    Connection connection = session.connection();
    if (connection.getCatalog() == null) {
      connection.setCatalog(database);
      session.onEnd(() -> connection.setCatalog(null));
    }
    session.setSchema(tenantSchema.orElse(home));
    session.setReadOnly();
    session.beginTransaction();
  }

  @Override
  public void dryRun(Session session, String sql) throws SQLException {
    session.texts("EXPLAIN (TYPE VALIDATE) " + sql);
  }

  @Override
  public PlanEstimate estimate(Session session, String sql) throws SQLException {
    return withLargestRows(String.join("\n", session.texts("EXPLAIN " + sql)), ROWS);
  }

  @Override
  public Cursor open(Session session, String sql, Bounds bounds) throws SQLException {
    Statement statement = statementUntilEnd(session);
    statement.setMaxRows(bounds.rows().orElse(0));
    statement.setQueryTimeout(bounds.timeoutSeconds());
    return new Cursor(statement.executeQuery(sql), bounds, this::readerFor);
  }

  /** Times are read as text: the driver's objects pass through the JVM's zone, or lose digits. */
  @Override
  CellReader readerFor(int jdbcType, String typeName) {
    if (typeName.equals("uuid")) {
      return CellReaders.parsed(UUID::fromString);
    }
    return switch (jdbcType) {
      case Types.DATE -> CellReaders.parsed(LocalDate::parse);
      case Types.TIME -> CellReaders.parsed(LocalTime::parse);
      case Types.TIME_WITH_TIMEZONE -> CellReaders.parsed(OffsetTime::parse);
      case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
          CellReaders.parsed(TrinoEngine::timestamp);
      default -> CellReaders.OBJECT;
    };
  }

  /** Parses "2025-02-10 08:30:00.000", with or without a zone such as " Asia/Shanghai". */
  private static Object timestamp(String text) {
    String[] parts = text.replaceFirst(" ", "T").split(" ", 2);
    LocalDateTime local = LocalDateTime.parse(parts[0]);
    return parts.length == 1 ? local : local.atZone(ZoneId.of(parts[1])).toOffsetDateTime();
  }

  @Override
  public Kind classify(SQLException failure) {
    int code = failure.getErrorCode();
    if (!String.valueOf(failure.getMessage()).startsWith("Query failed")) {
      return Kind.UNAVAILABLE;
    }
    return switch (code) {
      case PERMISSION_DENIED, READ_ONLY_VIOLATION -> Kind.PERMISSION_DENIED;
      case EXCEEDED_TIME_LIMIT -> Kind.TIMEOUT;
      case PAGE_TOO_LARGE -> Kind.TOO_LARGE;
      default ->
          code < INTERNAL_ERRORS || code / INTERNAL_ERRORS == RESOURCE_ERRORS / INTERNAL_ERRORS
              ? Kind.INVALID_QUERY
              : Kind.UNAVAILABLE;
    };
  }

  @Override
  public String headline(SQLException failure) {
    return super.headline(failure)
        .replaceFirst("^Query failed \\(#\\w+\\): (line \\d+:\\d+: )?", "");
  }
}
