package dev.nl2sql.sql;

import java.util.Objects;

/**
 * A column of a table or view, spelled as the database stores it. Immutable.
 *
 * @param table the table that has the column
 * @param column the column's name, without quotes
 */
public record ColumnName(TableName table, String column) {
  /** Rejects nulls. */
  public ColumnName {
    Objects.requireNonNull(table, "table");
    Objects.requireNonNull(column, "column");
  }

  /** Returns {@code schema.table.column} for people to read. */
  @Override
  public String toString() {
    return table + "." + column;
  }
}
