package dev.nl2sql.jdbc.internal.rows;

import java.time.Duration;
import java.util.OptionalInt;

/**
 * What an engine is asked to hold a query to.
 *
 * @param rows the most rows to fetch, or empty for an export
 * @param bytes the most bytes of the whole result, or of one row of an export
 * @param timeout the time that is left
 */
public record Bounds(OptionalInt rows, long bytes, Duration timeout) {
  public boolean isExport() {
    return rows.isEmpty();
  }

  /** The timeout as servers take it: never zero, which means none, and within 32 bits. */
  public int timeoutMillis() {
    return (int) Math.max(1, Math.min(Integer.MAX_VALUE, timeout.toMillis()));
  }

  /** The timeout as JDBC takes it, rounded up. */
  public int timeoutSeconds() {
    return timeoutMillis() / 1_000 + 1;
  }
}
