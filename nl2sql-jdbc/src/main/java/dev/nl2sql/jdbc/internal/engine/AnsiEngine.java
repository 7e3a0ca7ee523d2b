package dev.nl2sql.jdbc.internal.engine;

import dev.nl2sql.jdbc.PlanEstimate;
import dev.nl2sql.jdbc.internal.catalog.CatalogReader;
import dev.nl2sql.jdbc.internal.catalog.MetadataCatalog;
import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.jdbc.internal.rows.Bounds;
import dev.nl2sql.jdbc.internal.rows.Cursor;
import dev.nl2sql.sql.Dialect;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Optional;

/** Any other database, with nothing but JDBC, of which a driver may lack parts. */
class AnsiEngine extends Engine {
  private static final int FIRST_FETCH = 100;

  private final String home;

  AnsiEngine(Server server, Session session, Dialect dialect) throws SQLException {
    super(server, dialect);
    this.home = currentSchema(session);
  }

  private static String currentSchema(Session session) throws SQLException {
    try {
      return Objects.toString(session.connection().getSchema(), "");
    } catch (SQLFeatureNotSupportedException e) {
      return "";
    }
  }

  @Override
  public CatalogReader catalog() {
    return new MetadataCatalog(home, schema -> home.isEmpty() || schema.equals(home), true);
  }

  @Override
  public void begin(Session session, Bounds bounds, Optional<String> tenantSchema)
      throws SQLException {
    String schema = tenantSchema.orElse(home);
    if (!schema.isEmpty()) {
      session.setSchema(schema);
    }
    ifSupported(session::setReadOnly);
    if (session.connection().getMetaData().supportsTransactions()) {
      session.beginTransaction();
    }
  }

  @Override
  public PlanEstimate estimate(Session session, String sql) throws SQLException {
    return PlanEstimate.of("");
  }

  @Override
  public Cursor open(Session session, String sql, Bounds bounds) throws SQLException {
    Statement statement = statementUntilEnd(session);
    ifSupported(() -> statement.setMaxRows(bounds.rows().orElse(0)));
    ifSupported(
        () -> statement.setFetchSize(Math.min(FIRST_FETCH, bounds.rows().orElse(FIRST_FETCH))));
    ifSupported(
        () -> {
          // Some drivers keep this for the whole connection.
          int before = statement.getQueryTimeout();
          statement.setQueryTimeout(bounds.timeoutSeconds());
          session.onEnd(() -> statement.setQueryTimeout(before));
        });
    return new Cursor(statement.executeQuery(sql), bounds, this::readerFor);
  }

  private static void ifSupported(Session.Action action) throws SQLException {
    try {
      action.run();
    } catch (SQLFeatureNotSupportedException e) {
      // The guard, the watchdog and the count of rows still hold without it.
    }
  }
}
