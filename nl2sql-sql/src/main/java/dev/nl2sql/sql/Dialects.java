package dev.nl2sql.sql;

import static dev.nl2sql.sql.SqlFeature.ALIASES_IN_HAVING;
import static dev.nl2sql.sql.SqlFeature.ALIASES_IN_SELECT;
import static dev.nl2sql.sql.SqlFeature.ALIASES_IN_WHERE;
import static dev.nl2sql.sql.SqlFeature.ALIASES_IN_WINDOWS;
import static dev.nl2sql.sql.SqlFeature.ANY_TYPE_NAME;
import static dev.nl2sql.sql.SqlFeature.ARRAYS;
import static dev.nl2sql.sql.SqlFeature.BACKSLASH_ESCAPES;
import static dev.nl2sql.sql.SqlFeature.BACKTICK_NAMES;
import static dev.nl2sql.sql.SqlFeature.BRACKET_NAMES;
import static dev.nl2sql.sql.SqlFeature.CAST_OPERATOR;
import static dev.nl2sql.sql.SqlFeature.COLLECTION_LITERALS;
import static dev.nl2sql.sql.SqlFeature.COMMON_TABLE_EXPRESSIONS;
import static dev.nl2sql.sql.SqlFeature.CONFIGURABLE_BACKSLASH;
import static dev.nl2sql.sql.SqlFeature.DATE_PART_ARGUMENTS;
import static dev.nl2sql.sql.SqlFeature.DOLLAR_QUOTED_STRINGS;
import static dev.nl2sql.sql.SqlFeature.DOUBLE_QUOTED_FALLBACK;
import static dev.nl2sql.sql.SqlFeature.DOUBLE_QUOTED_STRINGS;
import static dev.nl2sql.sql.SqlFeature.DUAL_TABLE;
import static dev.nl2sql.sql.SqlFeature.DUPLICATE_COLUMN_NAMES;
import static dev.nl2sql.sql.SqlFeature.ESCAPE_STRINGS;
import static dev.nl2sql.sql.SqlFeature.EXTENDED_OPERATORS;
import static dev.nl2sql.sql.SqlFeature.FIELD_ACCESS;
import static dev.nl2sql.sql.SqlFeature.FIRST_ROW_SUBQUERIES;
import static dev.nl2sql.sql.SqlFeature.FLAT_JOINS;
import static dev.nl2sql.sql.SqlFeature.FROM_FIRST;
import static dev.nl2sql.sql.SqlFeature.GROUPING_PREFERS_OUTPUTS;
import static dev.nl2sql.sql.SqlFeature.GROUP_BY_PRIMARY_KEY;
import static dev.nl2sql.sql.SqlFeature.HASH_COMMENTS;
import static dev.nl2sql.sql.SqlFeature.IMPLICIT_LATERAL;
import static dev.nl2sql.sql.SqlFeature.IMPLICIT_RECURSION;
import static dev.nl2sql.sql.SqlFeature.INTEGER_DIVISION;
import static dev.nl2sql.sql.SqlFeature.JSON_ARROWS;
import static dev.nl2sql.sql.SqlFeature.LABELS_FROM_TEXT;
import static dev.nl2sql.sql.SqlFeature.LAMBDAS;
import static dev.nl2sql.sql.SqlFeature.LIMIT_CLAUSE;
import static dev.nl2sql.sql.SqlFeature.LOGICAL_SYMBOLS;
import static dev.nl2sql.sql.SqlFeature.MAIN_SCHEMA;
import static dev.nl2sql.sql.SqlFeature.NATIONAL_STRINGS;
import static dev.nl2sql.sql.SqlFeature.NESTED_COMMENTS;
import static dev.nl2sql.sql.SqlFeature.NULLS_SORT_HIGH;
import static dev.nl2sql.sql.SqlFeature.NULLS_SORT_LOW;
import static dev.nl2sql.sql.SqlFeature.ORDER_BY_EXPLICIT_ALIASES;
import static dev.nl2sql.sql.SqlFeature.PLAIN_BACKSLASH;
import static dev.nl2sql.sql.SqlFeature.QUALIFIERS_SEARCH_OUTWARD;
import static dev.nl2sql.sql.SqlFeature.ROWID;
import static dev.nl2sql.sql.SqlFeature.SLASH_COMMENTS;
import static dev.nl2sql.sql.SqlFeature.STRING_ALIASES;
import static dev.nl2sql.sql.SqlFeature.TEXT_AFFINITY;
import static dev.nl2sql.sql.SqlFeature.TOP_CLAUSE;
import static dev.nl2sql.sql.SqlFeature.TRAILING_COMMAS;
import static dev.nl2sql.sql.SqlFeature.TYPED_LITERALS;
import static dev.nl2sql.sql.SqlFeature.UNGROUPED_COLUMNS;
import static dev.nl2sql.sql.SqlFeature.UNGROUPED_COLUMNS_FOLLOW_EXTREME;
import static dev.nl2sql.sql.SqlFeature.UNICODE_NAMES;
import static dev.nl2sql.sql.SqlFeature.VALUES_LABELS_FROM_TEXT;
import static dev.nl2sql.sql.SqlFeature.WHOLE_ROW_REFERENCES;
import static dev.nl2sql.sql.SqlFeature.WINDOW_FUNCTIONS;

/** The built-in dialects. Their reserved words, functions and writing rules are resources. */
final class Dialects {
  static final Dialect ANSI =
      start("ansi", "ANSI SQL")
          .with(
              LABELS_FROM_TEXT,
              NATIONAL_STRINGS,
              TYPED_LITERALS,
              COMMON_TABLE_EXPRESSIONS,
              WINDOW_FUNCTIONS)
          .build();

  static final Dialect SQLITE =
      start("sqlite", "SQLite")
          .nameCase(Dialect.NameCase.INSENSITIVE)
          .with(
              DOUBLE_QUOTED_FALLBACK, BACKTICK_NAMES, BRACKET_NAMES, UNICODE_NAMES, STRING_ALIASES)
          .with(
              ANY_TYPE_NAME,
              COMMON_TABLE_EXPRESSIONS,
              IMPLICIT_RECURSION,
              LIMIT_CLAUSE,
              JSON_ARROWS)
          .with(ROWID, FLAT_JOINS, QUALIFIERS_SEARCH_OUTWARD, DUPLICATE_COLUMN_NAMES, MAIN_SCHEMA)
          .with(ALIASES_IN_WHERE, ALIASES_IN_HAVING, ORDER_BY_EXPLICIT_ALIASES, LABELS_FROM_TEXT)
          .with(PLAIN_BACKSLASH, TEXT_AFFINITY)
          .since(3, 25, WINDOW_FUNCTIONS)
          .with(UNGROUPED_COLUMNS, UNGROUPED_COLUMNS_FOLLOW_EXTREME, FIRST_ROW_SUBQUERIES)
          .with(INTEGER_DIVISION, NULLS_SORT_LOW)
          .fence("LIMIT -1 OFFSET 0")
          .build();

  static final Dialect H2 =
      start("h2", "H2")
          .with(
              UNICODE_NAMES, DOLLAR_QUOTED_STRINGS, SLASH_COMMENTS, NESTED_COMMENTS, TYPED_LITERALS)
          .with(COMMON_TABLE_EXPRESSIONS, WINDOW_FUNCTIONS, TOP_CLAUSE, DUAL_TABLE)
          .with(ALIASES_IN_HAVING, LABELS_FROM_TEXT)
          .with(PLAIN_BACKSLASH, CAST_OPERATOR, ARRAYS, DATE_PART_ARGUMENTS)
          .with(INTEGER_DIVISION, NULLS_SORT_LOW)
          .fence("OFFSET 0 ROWS")
          .build();

  static final Dialect DUCKDB =
      start("duckdb", "DuckDB")
          .nameCase(Dialect.NameCase.INSENSITIVE)
          .with(
              UNICODE_NAMES, STRING_ALIASES, ESCAPE_STRINGS, DOLLAR_QUOTED_STRINGS, NESTED_COMMENTS)
          .with(
              TYPED_LITERALS, COMMON_TABLE_EXPRESSIONS, WINDOW_FUNCTIONS, LIMIT_CLAUSE, FROM_FIRST)
          .with(TRAILING_COMMAS, COLLECTION_LITERALS, LAMBDAS, JSON_ARROWS, FIELD_ACCESS, ROWID)
          .with(WHOLE_ROW_REFERENCES, IMPLICIT_LATERAL, DUPLICATE_COLUMN_NAMES, LABELS_FROM_TEXT)
          .with(ALIASES_IN_WHERE, ALIASES_IN_SELECT, ALIASES_IN_HAVING)
          .with(PLAIN_BACKSLASH, CAST_OPERATOR, EXTENDED_OPERATORS, ARRAYS)
          .fence("LIMIT 4611686018427387903")
          .build();

  static final Dialect POSTGRESQL =
      start("postgresql", "PostgreSQL")
          .nameCase(Dialect.NameCase.LOWER)
          .maxNameBytes(63)
          .with(UNICODE_NAMES, ESCAPE_STRINGS, CONFIGURABLE_BACKSLASH, DOLLAR_QUOTED_STRINGS)
          .with(NESTED_COMMENTS, TYPED_LITERALS, COMMON_TABLE_EXPRESSIONS, WINDOW_FUNCTIONS)
          .with(LIMIT_CLAUSE, JSON_ARROWS, WHOLE_ROW_REFERENCES, GROUP_BY_PRIMARY_KEY)
          .with(CAST_OPERATOR, EXTENDED_OPERATORS, ARRAYS)
          .with(INTEGER_DIVISION, NULLS_SORT_HIGH)
          .fence("OFFSET 0")
          .build();

  static final Dialect MYSQL =
      start("mysql", "MySQL")
          .nameCase(Dialect.NameCase.INSENSITIVE)
          .identifierQuote('`')
          .with(
              DOUBLE_QUOTED_STRINGS,
              BACKTICK_NAMES,
              UNICODE_NAMES,
              STRING_ALIASES,
              BACKSLASH_ESCAPES)
          .with(
              HASH_COMMENTS, LOGICAL_SYMBOLS, TYPED_LITERALS, LIMIT_CLAUSE, DUAL_TABLE, JSON_ARROWS)
          .with(QUALIFIERS_SEARCH_OUTWARD, ALIASES_IN_HAVING, GROUPING_PREFERS_OUTPUTS)
          .with(LABELS_FROM_TEXT, ALIASES_IN_WINDOWS)
          .with(UNGROUPED_COLUMNS, NULLS_SORT_LOW)
          .since(8, 0, COMMON_TABLE_EXPRESSIONS)
          .since(8, 0, WINDOW_FUNCTIONS)
          .fence("LIMIT 18446744073709551615")
          .build();

  static final Dialect MARIADB =
      DialectFile.read("mariadb", MYSQL.toBuilder())
          .name("mariadb")
          .displayName("MariaDB")
          .with(VALUES_LABELS_FROM_TEXT)
          .since(10, 2, COMMON_TABLE_EXPRESSIONS)
          .since(10, 2, WINDOW_FUNCTIONS)
          .build();

  static final Dialect TRINO =
      start("trino", "Trino")
          .nameCase(Dialect.NameCase.INSENSITIVE)
          .with(
              TYPED_LITERALS,
              COMMON_TABLE_EXPRESSIONS,
              WINDOW_FUNCTIONS,
              LIMIT_CLAUSE,
              LAMBDAS,
              FIELD_ACCESS)
          .with(PLAIN_BACKSLASH, ARRAYS)
          .with(INTEGER_DIVISION)
          .fence("LIMIT 9223372036854775807")
          .build();

  private Dialects() {}

  private static Dialect.Builder start(String name, String displayName) {
    return DialectFile.read(name, DialectFile.read("common", Dialect.builder(name)))
        .displayName(displayName);
  }
}
