package dev.nl2sql.jdbc.internal.rows;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads one column's values as the types that a {@link dev.nl2sql.QueryResult} holds. */
@FunctionalInterface
public interface CellReader {
  /**
   * Reads the value in the current row.
   *
   * @param room the bytes that are left; a reader that can tell early may throw {@link
   *     TooLargeException} instead of loading more
   */
  @Nullable Object read(ResultSet row, int column, long room) throws SQLException;

  /** Chooses the reader for a column. */
  @FunctionalInterface
  interface Chooser {
    CellReader readerFor(int jdbcType, String typeName);
  }
}
