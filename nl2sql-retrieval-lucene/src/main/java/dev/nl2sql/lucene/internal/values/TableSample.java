package dev.nl2sql.lucene.internal.values;

import dev.nl2sql.sql.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What has been read of one table, by users of one scope.
 *
 * @param columns the values by column; none for one that is not worth reading or must not be read
 * @param unfinished the columns that have more rows than were read so far
 * @param expiry the {@link System#nanoTime()} after which the table is read again
 */
record TableSample(
    Key key, Map<String, ColumnValues> columns, List<String> unfinished, long expiry) {
  /** Guards and users hang on a scope, so even an empty sample keeps some memory in use. */
  private static final long OVERHEAD = 8 << 10;

  /** A table as seen in one {@link dev.nl2sql.view.UserView#dataScope}. */
  record Key(Object scope, TableName table) {}

  static long expiryIn(Duration life) {
    return System.nanoTime() + life.toNanos();
  }

  boolean isFresh() {
    return System.nanoTime() - expiry < 0;
  }

  long bytes() {
    return OVERHEAD + columns.values().stream().mapToLong(ColumnValues::bytes).sum();
  }
}
