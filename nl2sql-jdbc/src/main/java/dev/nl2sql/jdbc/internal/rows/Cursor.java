package dev.nl2sql.jdbc.internal.rows;

import dev.nl2sql.ResultColumn;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a running query's rows as plain values, within a limit on bytes. */
public final class Cursor {
  private static final int MAX_FETCH = 1_000;

  private final ResultSet rows;
  private final Bounds bounds;
  private final List<ResultColumn> columns;
  private final List<CellReader> readers = new ArrayList<>();
  private final boolean metered;
  private boolean fetchesInBatches;
  private boolean exhausted;
  private long position;
  private long used;
  private long widestRow;

  /** Reads every column of the result. */
  public Cursor(ResultSet rows, Bounds bounds, CellReader.Chooser chooser) throws SQLException {
    this(rows, bounds, chooser, columnsOf(rows.getMetaData()));
  }

  /**
   * Reads the result of a query that the server meters. The column that follows {@code columns} is
   * NULL in a row whose values were held back as too large.
   */
  public Cursor(
      ResultSet rows, Bounds bounds, CellReader.Chooser chooser, List<ResultColumn> columns)
      throws SQLException {
    this.rows = rows;
    this.bounds = bounds;
    this.columns = List.copyOf(columns);
    ResultSetMetaData types = rows.getMetaData();
    this.metered = types.getColumnCount() > columns.size();
    for (int i = 0; i < columns.size(); i++) {
      readers.add(chooser.readerFor(types.getColumnType(i + 1), columns.get(i).type()));
    }
  }

  public static List<ResultColumn> columnsOf(ResultSetMetaData result) throws SQLException {
    List<ResultColumn> columns = new ArrayList<>();
    for (int i = 1; i <= result.getColumnCount(); i++) {
      String type = Objects.toString(result.getColumnTypeName(i), "");
      columns.add(ResultColumn.of(result.getColumnLabel(i), type));
    }
    return columns;
  }

  /** Has the fetch size follow the widest row so far, so that a batch stays near the limit. */
  public Cursor fetchingInBatches() {
    fetchesInBatches = true;
    return this;
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  /** Moves to the next row, and returns whether there is one. */
  public boolean next() throws SQLException {
    exhausted = exhausted || !rows.next();
    position++;
    return !exhausted;
  }

  /** Whether as many rows have come as were asked for. */
  public boolean isAtLimit() {
    return !bounds.isExport() && position >= bounds.rows().getAsInt();
  }

  public boolean isExhausted() {
    return exhausted;
  }

  /**
   * Reads the current row.
   *
   * @throws TooLargeException if it does not fit
   */
  public List<@Nullable Object> read() throws SQLException {
    if (metered && rows.getObject(columns.size() + 1) == null) {
      throw new TooLargeException();
    }
    long before = bounds.isExport() ? 0 : used;
    used = before;
    List<@Nullable Object> row = new ArrayList<>(readers.size());
    for (int i = 0; i < readers.size(); i++) {
      Object value = readers.get(i).read(rows, i + 1, bounds.bytes() - used);
      used += Values.size(value);
      if (used > bounds.bytes()) {
        throw new TooLargeException();
      }
      row.add(value);
    }
    if (fetchesInBatches && used - before > widestRow) {
      widestRow = used - before;
      rows.setFetchSize((int) Math.min(MAX_FETCH, bounds.bytes() / widestRow));
    }
    return Collections.unmodifiableList(row);
  }
}
