package dev.nl2sql;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a query, usable after its connection is gone. Immutable.
 *
 * <p>A value is {@code null}, a {@code String}, {@code Boolean}, {@code Long} (every integer that
 * fits), {@code BigDecimal}, {@code Double}, {@code LocalDate}, {@code LocalTime}, {@code
 * OffsetTime}, {@code LocalDateTime}, {@code OffsetDateTime}, {@code UUID}, {@code byte[]}, or a
 * {@code List} or {@code Map} of those. Other types arrive as the database's text for them. A
 * {@code byte[]} is not copied, so do not change it.
 */
public final class QueryResult {
  private final List<ResultColumn> columns;
  private final List<List<@Nullable Object>> rows;
  private final boolean truncated;
  private final Duration duration;

  private QueryResult(
      List<ResultColumn> columns,
      List<List<@Nullable Object>> rows,
      boolean truncated,
      Duration duration) {
    this.columns = columns;
    this.rows = rows;
    this.truncated = truncated;
    this.duration = duration;
  }

  /**
   * Returns a complete result that took no time.
   *
   * @throws IllegalArgumentException if a row has not one value for each column
   */
  public static QueryResult of(
      List<ResultColumn> columns, List<? extends List<? extends @Nullable Object>> rows) {
    List<List<@Nullable Object>> copies = new ArrayList<>(rows.size());
    for (List<? extends @Nullable Object> row : rows) {
      if (row.size() != columns.size()) {
        throw new IllegalArgumentException(
            "A row has " + row.size() + " values for " + columns.size() + " columns");
      }
      copies.add(Collections.unmodifiableList(new ArrayList<@Nullable Object>(row)));
    }
    return new QueryResult(
        List.copyOf(columns), Collections.unmodifiableList(copies), false, Duration.ZERO);
  }

  /** Returns this result, marked as cut short or complete. */
  public QueryResult withTruncated(boolean truncated) {
    return new QueryResult(columns, rows, truncated, duration);
  }

  /** Returns this result with the time that it took. */
  public QueryResult withDuration(Duration duration) {
    return new QueryResult(columns, rows, truncated, duration);
  }

  /** The columns, in order. */
  public List<ResultColumn> columns() {
    return columns;
  }

  /** The rows, each with one value for each column. */
  public List<List<@Nullable Object>> rows() {
    return rows;
  }

  /** Whether the query had more rows than the {@link Limits} allowed. */
  public boolean isTruncated() {
    return truncated;
  }

  /** How long the database took. */
  public Duration duration() {
    return duration;
  }

  /**
   * Returns the only value.
   *
   * @throws IllegalStateException unless there is exactly one row of one column
   */
  public @Nullable Object scalar() {
    if (rows.size() != 1 || columns.size() != 1) {
      throw new IllegalStateException("Expected a single value, but the result is " + this);
    }
    return rows.get(0).get(0);
  }

  /** Leaves out the values, so that logging a result shows no data. */
  @Override
  public String toString() {
    return rows.size()
        + (truncated ? "+" : "")
        + " rows of "
        + columns.stream().map(ResultColumn::name).toList();
  }
}
