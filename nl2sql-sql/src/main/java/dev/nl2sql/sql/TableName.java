package dev.nl2sql.sql;

import java.util.Objects;

/**
 * A table's name as the database stores it, without quotes. Immutable.
 *
 * @param schema the schema, or empty where the engine has none
 * @param name the name within the schema
 */
public record TableName(String schema, String name) {
  /** Rejects nulls. */
  public TableName {
    Objects.requireNonNull(schema, "schema");
    Objects.requireNonNull(name, "name");
  }

  /** Returns a name that has no schema. */
  public static TableName of(String name) {
    return new TableName("", name);
  }

  /** Returns {@code schema.name} for people to read; a dialect writes it for SQL. */
  @Override
  public String toString() {
    return schema.isEmpty() ? name : schema + "." + name;
  }
}
