package dev.nl2sql.sql;

/**
 * A table's name as the database stores it, without quotes.
 *
 * @param schema the schema, or empty where the engine has none
 * @param name the name within the schema
 */
public record TableName(String schema, String name) {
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
