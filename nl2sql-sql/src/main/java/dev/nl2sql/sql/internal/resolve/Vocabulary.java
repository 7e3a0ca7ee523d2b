package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlFeature;
import java.util.Set;

/**
 * All that a text may name.
 *
 * @param dialect the dialect, with its functions
 * @param catalog the tables
 * @param extraFunctions further functions and types, in lower case
 * @param rowIds whether undeclared row numbers can be read
 */
public record Vocabulary(
    Dialect dialect, Catalog catalog, Set<String> extraFunctions, boolean rowIds) {
  /** Casts to other types, such as regclass, can read system catalogs or run code. */
  private static final Set<String> TYPES =
      Set.of(
          ("int integer tinyint smallint mediumint bigint hugeint int2 int4 int8 "
                  + "utinyint usmallint uinteger ubigint signed unsigned decimal dec numeric number decfloat real float float4 float8 double "
                  + "money bool boolean bit varbit char character nchar varchar nvarchar varchar2 bpchar text string clob citext tinytext mediumtext longtext "
                  + "binary varbinary blob bytea date time timetz timestamp timestamptz datetime year interval json jsonb jsonpath uuid "
                  + "inet cidr ipaddress point tsvector tsquery daterange tsrange tstzrange int4range int8range numrange array map row struct")
              .split(" ", -1));

  boolean allowsFunction(String name) {
    return dialect.functions().contains(name) || extraFunctions.contains(name);
  }

  boolean allowsType(String name) {
    return dialect.has(SqlFeature.ANY_TYPE_NAME)
        || TYPES.contains(name)
        || extraFunctions.contains(name)
        || (!name.startsWith("reg") && !name.startsWith("_reg") && isTypeOfAColumn(name));
  }

  private boolean isTypeOfAColumn(String name) {
    return catalog.tables().stream()
        .flatMap(table -> table.columns().stream())
        .anyMatch(column -> column.type().equalsIgnoreCase(name));
  }
}
