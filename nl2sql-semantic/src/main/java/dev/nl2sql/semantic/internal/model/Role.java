package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.TableName;

/** A table under the name that it has in a dataset. One table may play several roles. */
public record Role(String name, TableName table) {
  /** How a FROM clause names it. */
  public String sql(Catalog catalog) {
    return Dialect.ansi().tableName(table, catalog)
        + (name.equals(table.name()) ? "" : " " + Sql.quoted(name));
  }
}
