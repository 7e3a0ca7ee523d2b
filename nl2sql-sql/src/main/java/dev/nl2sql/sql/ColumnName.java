package dev.nl2sql.sql;

/**
 * A column of a table or view, spelled as the database stores it.
 *
 * @param table the table that has the column
 * @param column the column's name, without quotes
 */
public record ColumnName(TableName table, String column) {
  /** Returns {@code schema.table.column} for people to read. */
  @Override
  public String toString() {
    return table + "." + column;
  }
}
