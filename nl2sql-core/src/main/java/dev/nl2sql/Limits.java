package dev.nl2sql;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The bounds of one query, by default 1,000 rows, 16 MiB and 30 seconds. A {@link Budget} bounds a
 * whole question. Immutable.
 */
public final class Limits {
  private static final Limits DEFAULTS = new Limits(1_000, 16L << 20, Duration.ofSeconds(30));

  private final int maxRows;
  private final long maxBytes;
  private final Duration timeout;

  private Limits(int maxRows, long maxBytes, Duration timeout) {
    this.maxRows = maxRows;
    this.maxBytes = maxBytes;
    this.timeout = timeout;
  }

  /** Returns 1,000 rows, 16 MiB and 30 seconds. */
  public static Limits defaults() {
    return DEFAULTS;
  }

  /**
   * Caps the rows returned, not the rows scanned. A longer result is marked as truncated.
   *
   * @throws IllegalArgumentException if {@code rows} is not positive
   */
  public Limits withMaxRows(int rows) {
    requirePositive(rows > 0, "maxRows", rows);
    return new Limits(rows, maxBytes, timeout);
  }

  /**
   * Caps the memory that a result takes, approximately. A larger result is marked as truncated.
   *
   * @throws IllegalArgumentException if {@code bytes} is not positive
   */
  public Limits withMaxBytes(long bytes) {
    requirePositive(bytes > 0, "maxBytes", bytes);
    return new Limits(maxRows, bytes, timeout);
  }

  /**
   * Stops the query in the database after this long.
   *
   * @throws IllegalArgumentException if {@code timeout} is not positive
   */
  public Limits withTimeout(Duration timeout) {
    requirePositive(timeout.compareTo(Duration.ZERO) > 0, "timeout", timeout);
    return new Limits(maxRows, maxBytes, timeout);
  }

  /** The most rows in a result. */
  public int maxRows() {
    return maxRows;
  }

  /** The most bytes in a result. */
  public long maxBytes() {
    return maxBytes;
  }

  /** The longest that a query may run. */
  public Duration timeout() {
    return timeout;
  }

  private static void requirePositive(boolean positive, String name, Object value) {
    if (!positive) {
      throw new IllegalArgumentException(name + " must be positive: " + value);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Limits that
        && maxRows == that.maxRows
        && maxBytes == that.maxBytes
        && timeout.equals(that.timeout);
  }

  @Override
  public int hashCode() {
    return Objects.hash(maxRows, maxBytes, timeout);
  }

  @Override
  public String toString() {
    return "Limits[maxRows=" + maxRows + ", maxBytes=" + maxBytes + ", timeout=" + timeout + "]";
  }
}
