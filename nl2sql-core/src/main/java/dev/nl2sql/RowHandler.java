package dev.nl2sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Receives an export row by row, on the calling thread, while a connection is held. An exception
 * stops the query and reaches the caller of {@code stream}. For you to implement; it need not be
 * thread-safe.
 */
@FunctionalInterface
public interface RowHandler {
  /** Called once, before the first row, also when there are no rows. */
  default void columns(List<ResultColumn> columns) {}

  /** Called for each row, with values of the types that {@link QueryResult} describes. */
  void row(List<@Nullable Object> row);
}
