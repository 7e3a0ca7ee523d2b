package dev.nl2sql.jdbc.internal.engine;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.jdbc.EnginePlugin;
import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.sql.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds out what is at the other end of a connection. */
public final class Engines {
  private Engines() {}

  public static Engine detect(Connection connection, @Nullable EnginePlugin chosen)
      throws SQLException {
    Server server = Server.of(connection.getMetaData());
    Session session = new Session(connection);
    List<Engine> claims = new ArrayList<>();
    List<String> claimants = new ArrayList<>();
    for (EnginePlugin plugin : chosen != null ? List.of(chosen) : installedPlugins()) {
      Optional<Dialect> dialect = plugin.dialectFor(connection.getMetaData());
      if (dialect.isPresent()) {
        claims.add(new PluginEngine(server, session, dialect.get(), plugin));
        claimants.add(plugin.getClass().getName());
      }
    }
    if (claims.size() > 1) {
      throw new ConfigurationException(
          "Several plug-ins handle %s (%s); choose one with JdbcDatabase.builder().engine()."
              .formatted(server, String.join(", ", claimants)));
    }
    if (claims.isEmpty() && chosen != null) {
      throw new ConfigurationException(
          "%s does not handle %s; remove it, or check the database."
              .formatted(chosen.getClass().getName(), server));
    }
    return claims.isEmpty() ? builtIn(server, session) : claims.get(0);
  }

  private static Engine builtIn(Server server, Session session) throws SQLException {
    return switch (server.name()) {
      case "SQLite" -> new SqliteEngine(server, session);
      case "H2" -> new H2Engine(server, session);
      case "DuckDB" -> new DuckDbEngine(server, session);
      case "PostgreSQL" -> new PostgresEngine(server, session);
      case "MySQL", "MariaDB" -> new MySqlEngine(server, session);
      case "Trino", "Presto" -> new TrinoEngine(server, session);
      default -> new AnsiEngine(server, session, Dialect.ansi());
    };
  }

  private static List<EnginePlugin> installedPlugins() {
    try {
      return ServiceLoader.load(EnginePlugin.class).stream()
          .map(ServiceLoader.Provider::get)
          .toList();
    } catch (ServiceConfigurationError e) {
      throw new ConfigurationException("An engine plug-in cannot be loaded: " + e.getMessage(), e);
    }
  }
}
