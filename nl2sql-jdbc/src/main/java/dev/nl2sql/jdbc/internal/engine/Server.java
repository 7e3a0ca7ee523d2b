package dev.nl2sql.jdbc.internal.engine;

import dev.nl2sql.sql.Dialect;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A database's name and version. */
record Server(String name, String version, int major, int minor) {
  private static final Pattern VERSION = Pattern.compile("(\\d{1,9})(?:\\.(\\d{1,9}))?(\\.\\d+)*");

  /** Reads the version's text, because some drivers report their own numbers. */
  static Server of(DatabaseMetaData metadata) throws SQLException {
    String text = String.valueOf(metadata.getDatabaseProductVersion());
    // Through MySQL's driver, MariaDB poses as MySQL 5.5.5.
    String name = text.contains("MariaDB") ? "MariaDB" : metadata.getDatabaseProductName();
    Matcher version = VERSION.matcher(text.replaceFirst("^5\\.5\\.5-", ""));
    if (!version.find()) {
      return new Server(name, text, Integer.MAX_VALUE, 0);
    }
    int minor = version.group(2) == null ? 0 : Integer.parseInt(version.group(2));
    return new Server(name, version.group(), Integer.parseInt(version.group(1)), minor);
  }

  boolean isAtLeast(int otherMajor, int otherMinor) {
    return major != otherMajor ? major > otherMajor : minor >= otherMinor;
  }

  Dialect version(Dialect dialect) {
    return dialect.withVersion(major, minor);
  }

  @Override
  public String toString() {
    return name + " " + version;
  }
}
