package dev.nl2sql.internal.text;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.TableName;

/** The conditions that knowledge requires for a table. */
public final class Conditions {
  private Conditions() {}

  /** Returns the query by which a required condition is resolved against its table. */
  public static String asQuery(
      TableName table, String condition, Dialect dialect, Catalog catalog) {
    // The line break ends any comment in the condition.
    return "SELECT 1 FROM " + dialect.tableName(table, catalog) + " WHERE (" + condition + "\n)";
  }
}
