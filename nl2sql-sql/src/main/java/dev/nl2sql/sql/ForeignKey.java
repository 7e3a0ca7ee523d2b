package dev.nl2sql.sql;

import java.util.List;

/**
 * A reference from some columns of one table to as many columns of another. Immutable.
 *
 * @param columns the referring columns
 * @param target the table referred to
 * @param targetColumns its columns, in the order of {@code columns}
 */
public record ForeignKey(List<String> columns, TableName target, List<String> targetColumns) {
  /** Copies the lists, which must be of one length and not empty. */
  public ForeignKey {
    columns = List.copyOf(columns);
    targetColumns = List.copyOf(targetColumns);
    if (columns.isEmpty() || columns.size() != targetColumns.size()) {
      throw new IllegalArgumentException(
          "A foreign key to " + target + " cannot pair " + columns + " with " + targetColumns);
    }
  }
}
