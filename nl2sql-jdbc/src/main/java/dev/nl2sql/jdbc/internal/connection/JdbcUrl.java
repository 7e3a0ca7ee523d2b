package dev.nl2sql.jdbc.internal.connection;

import dev.nl2sql.ConfigurationException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL that the application named, and how to open it without harm. */
public final class JdbcUrl {
  private static final Pattern SCHEME = Pattern.compile("(?i)jdbc:([\\w-]+):");
  private static final Map<String, String> DRIVERS =
      Map.of(
          "sqlite", "org.xerial:sqlite-jdbc",
          "h2", "com.h2database:h2",
          "duckdb", "org.duckdb:duckdb_jdbc",
          "postgresql", "org.postgresql:postgresql",
          "mysql", "com.mysql:mysql-connector-j",
          "mariadb", "org.mariadb.jdbc:mariadb-java-client",
          "trino", "io.trino:trino-jdbc",
          "presto", "com.facebook.presto:presto-jdbc");

  /** Drivers that can stand in when a URL's own is missing. */
  private static final Map<String, String> RELATIVES =
      Map.of("mysql", "mariadb", "mariadb", "mysql", "presto", "trino");

  private final String url;
  private final String scheme;
  private final String rest;
  private final Properties properties = new Properties();
  private final Secrets secrets;

  public JdbcUrl(String text, Properties given) {
    url = text.strip();
    given.stringPropertyNames().forEach(key -> properties.put(key, given.getProperty(key)));
    given.forEach((key, value) -> properties.put(key.toString(), value.toString()));
    secrets = Secrets.of(url, properties);
    Matcher matcher = SCHEME.matcher(url);
    if (!matcher.lookingAt()) {
      throw new ConfigurationException(
          "'%s' is not a JDBC URL; write one such as jdbc:postgresql://host/shop or jdbc:sqlite:shop.db."
              .formatted(this));
    }
    scheme = matcher.group(1).toLowerCase(Locale.ROOT);
    rest = url.substring(matcher.end());
    safeDefaults().forEach(this::setUnlessGiven);
  }

  Connection open() throws SQLException {
    try {
      requireFileToExist();
      return DriverManager.getConnection(withInstalledDriver(), (Properties) properties.clone());
    } catch (RuntimeException e) {
      // Our own findings, and some drivers' reports of a malformed URL.
      throw new SQLException(e.getMessage(), "08001", e);
    }
  }

  ConfigurationException explain(SQLException failure) {
    return failure.getCause() instanceof ConfigurationException explained
        ? explained
        : ConnectionAdvice.explain(failure, toString(), secrets);
  }

  private Map<String, String> safeDefaults() {
    return switch (scheme) {
      case "sqlite" -> file().isPresent() ? Map.of("open_mode", "1") : Map.of();
      case "h2" ->
          rest.startsWith("mem:") || isGiven("init") ? Map.of() : Map.of("IFEXISTS", "TRUE");
      case "duckdb" ->
          Map.of(
              "duckdb.read_only", String.valueOf(file().isPresent()),
              "enable_external_access", "false",
              "autoinstall_known_extensions", "false");
      case "postgresql" -> Map.of("ApplicationName", "nl2sql", "maxResultBuffer", "25p");
      case "mysql", "mariadb" -> Map.of("allowLocalInfile", "false", "connectTimeout", "10000");
      default -> Map.of();
    };
  }

  private void setUnlessGiven(String key, String value) {
    if (!isGiven(key)) {
      properties.setProperty(key, value);
    }
  }

  private boolean isGiven(String key) {
    return Pattern.compile("(?i)[?&;]" + Pattern.quote(key) + "=").matcher(rest).find()
        || properties.stringPropertyNames().stream().anyMatch(key::equalsIgnoreCase);
  }

  /** The file of an engine whose driver would create it. */
  private Optional<String> file() {
    if (!scheme.equals("sqlite") && !scheme.equals("duckdb")) {
      return Optional.empty();
    }
    String path = rest.replaceFirst(scheme.equals("sqlite") ? "\\?.*" : ";.*", "");
    if (path.startsWith("file:")) {
      String encoded = path.replaceFirst("^file:(//[^/]*)?(/(?=\\w:))?", "").replace("+", "%2B");
      path = URLDecoder.decode(encoded, StandardCharsets.UTF_8);
    }
    boolean notAFile = path.matches("|:.*|(md|memory|ducklake):.*") || rest.contains("mode=memory");
    return notAFile ? Optional.empty() : Optional.of(path);
  }

  private void requireFileToExist() {
    Path file = file().map(Path::of).orElse(null);
    if (file != null && (!Files.isRegularFile(file) || !Files.isReadable(file))) {
      String fault =
          Files.isDirectory(file)
              ? "is a folder"
              : Files.exists(file) ? "cannot be read" : "does not exist";
      throw new ConfigurationException(
          "The database file %s %s; check the path.".formatted(file.toAbsolutePath(), fault));
    }
  }

  private String withInstalledDriver() {
    if (hasDriver(url)) {
      return url;
    }
    String relative = "jdbc:" + RELATIVES.getOrDefault(scheme, scheme) + ":" + rest;
    if (hasDriver(relative)) {
      return relative;
    }
    if (hasDriver("jdbc:" + scheme + "://localhost/name")) {
      throw new ConfigurationException(
          "The driver cannot read the URL %s; write it as jdbc:%s://host:port/database."
              .formatted(this, scheme));
    }
    throw new ConfigurationException(
        "No JDBC driver for jdbc:%s: URLs was found; add %s to the class path."
            .formatted(scheme, DRIVERS.getOrDefault(scheme, "the database's driver")));
  }

  private static boolean hasDriver(String url) {
    try {
      DriverManager.getDriver(url);
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  /** The URL without its parameters or password. */
  @Override
  public String toString() {
    return secrets.hide(url).replaceFirst("[?;].*", "");
  }
}
