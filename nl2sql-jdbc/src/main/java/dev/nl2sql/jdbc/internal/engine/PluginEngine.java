package dev.nl2sql.jdbc.internal.engine;

import dev.nl2sql.jdbc.EnginePlugin;
import dev.nl2sql.jdbc.PlanEstimate;
import dev.nl2sql.jdbc.internal.catalog.CatalogReader;
import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.jdbc.internal.rows.Bounds;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import java.sql.SQLException;
import java.util.Optional;

/** Plain JDBC, with what a plug-in knows on top. */
final class PluginEngine extends AnsiEngine {
  private final EnginePlugin plugin;

  PluginEngine(Server server, Session session, Dialect dialect, EnginePlugin plugin)
      throws SQLException {
    super(server, session, dialect);
    this.plugin = plugin;
  }

  @Override
  public CatalogReader catalog() {
    return (session, filter) -> {
      Optional<Catalog> own = plugin.readCatalog(session.connection());
      return own.isPresent()
          ? CatalogReader.filtered(own.get(), filter)
          : super.catalog().read(session, filter);
    };
  }

  @Override
  public void begin(Session session, Bounds bounds, Optional<String> tenantSchema)
      throws SQLException {
    super.begin(session, bounds, tenantSchema);
    plugin.beginTransaction(session.connection(), bounds.timeout());
  }

  @Override
  public PlanEstimate estimate(Session session, String sql) throws SQLException {
    return plugin.estimate(session.connection(), sql);
  }
}
