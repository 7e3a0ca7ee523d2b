package dev.nl2sql.sql;

/** A way in which a dialect differs from plain ANSI SQL. Releases may add more. */
public enum SqlFeature {
  /** {@code "text"} is a string. */
  DOUBLE_QUOTED_STRINGS,
  /** {@code "text"} is a string if no column has that name. */
  DOUBLE_QUOTED_FALLBACK,
  /** Names may be quoted with backticks. */
  BACKTICK_NAMES,
  /** Names may be quoted as {@code [name]}. */
  BRACKET_NAMES,
  /** Names with letters beyond ASCII need no quotes. */
  UNICODE_NAMES,
  /** An alias may be written as a string. */
  STRING_ALIASES,
  /** A backslash escapes the next character of a string, unless a server mode says otherwise. */
  BACKSLASH_ESCAPES,
  /**
   * A backslash in quotes is always an ordinary character. With no backslash feature it is refused.
   */
  PLAIN_BACKSLASH,
  /** The prefix of {@code N'text'} is kept. */
  NATIONAL_STRINGS,
  /** {@code value::type} is a cast. */
  CAST_OPERATOR,
  /** PostgreSQL's pattern, containment and distance operators are understood. */
  EXTENDED_OPERATORS,
  /** {@code ARRAY[1, 2]} is an array and {@code a[1]} an element. */
  ARRAYS,
  /** DATEADD, DATEDIFF and DATE_TRUNC take a bare unit, such as MONTH, first. */
  DATE_PART_ARGUMENTS,
  /** {@code E'a\n'} is a string with backslash escapes. */
  ESCAPE_STRINGS,
  /**
   * A server setting can make a backslash in a plain string an escape, so {@code E''} is written.
   */
  CONFIGURABLE_BACKSLASH,
  /** {@code $$text$$} and {@code $tag$text$tag$} are strings. */
  DOLLAR_QUOTED_STRINGS,
  /** {@code #} starts a comment, and {@code --} does so only before a space. */
  HASH_COMMENTS,
  /** {@code //} starts a comment. */
  SLASH_COMMENTS,
  /** Block comments nest. */
  NESTED_COMMENTS,
  /** {@code &&}, {@code !} and XOR are logical, and {@code ||} depends on a server mode. */
  LOGICAL_SYMBOLS,
  /** {@code DATE '2025-01-31'} and intervals are literals. */
  TYPED_LITERALS,
  /** Any word is a type's name in a cast. */
  ANY_TYPE_NAME,
  /** A text column compares with numbers as text, which an expression does only through a cast. */
  TEXT_AFFINITY,
  /** Queries may have a WITH clause. */
  COMMON_TABLE_EXPRESSIONS,
  /** Functions may have an OVER clause. */
  WINDOW_FUNCTIONS,
  /** A common table expression may refer to itself without RECURSIVE. */
  IMPLICIT_RECURSION,
  /** Rows are limited with LIMIT rather than FETCH FIRST. */
  LIMIT_CLAUSE,
  /** {@code SELECT TOP n} limits rows. */
  TOP_CLAUSE,
  /** {@code FROM DUAL} reads one row. */
  DUAL_TABLE,
  /** A query may start with FROM. */
  FROM_FIRST,
  /** A list may end with a comma. */
  TRAILING_COMMAS,
  /** {@code [1, 2]} is a list and <code>{'a': 1}</code> a struct. */
  COLLECTION_LITERALS,
  /** {@code x -> x + 1} is a function. */
  LAMBDAS,
  /** {@code ->} reads from JSON. */
  JSON_ARROWS,
  /** {@code value.field} reads a field, and can never call a function. */
  FIELD_ACCESS,
  /** A table's alias alone stands for its whole row. */
  WHOLE_ROW_REFERENCES,
  /** Tables have an undeclared {@code rowid} column. */
  ROWID,
  /** A derived table sees the tables before it without LATERAL. */
  IMPLICIT_LATERAL,
  /** A comma binds like JOIN, and an ON condition sees the whole FROM clause. */
  FLAT_JOINS,
  /** {@code t.x} is also looked for in outer tables named {@code t} if the nearest lacks it. */
  QUALIFIERS_SEARCH_OUTWARD,
  /** Of a derived table's columns that share a name, the name means the first. */
  DUPLICATE_COLUMN_NAMES,
  /** Output aliases can be used in WHERE and ON. */
  ALIASES_IN_WHERE,
  /** Output aliases can be used later in the select list. */
  ALIASES_IN_SELECT,
  /** Output aliases can be used in later windows and subqueries of the select list. */
  ALIASES_IN_WINDOWS,
  /** Output aliases can be used in HAVING. */
  ALIASES_IN_HAVING,
  /**
   * In ORDER BY, only names given with AS or by a star take precedence over the tables' columns.
   */
  ORDER_BY_EXPLICIT_ALIASES,
  /** A name in GROUP BY or HAVING that several tables have means the selected column. */
  GROUPING_PREFERS_OUTPUTS,
  /** Grouping by a table's primary key allows its other columns to be selected. */
  GROUP_BY_PRIMARY_KEY,
  /** A column that is neither grouped nor aggregated is taken from any row of its group. */
  UNGROUPED_COLUMNS,
  /** Beside a lone MIN or MAX, an ungrouped column is taken from the row that has the extreme. */
  UNGROUPED_COLUMNS_FOLLOW_EXTREME,
  /** A subquery that stands for one value gives its first row, however many it has. */
  FIRST_ROW_SUBQUERIES,
  /** Dividing integers with {@code /} drops the fraction. */
  INTEGER_DIVISION,
  /** NULL comes first in ascending order. */
  NULLS_SORT_LOW,
  /** NULL comes first in descending order. */
  NULLS_SORT_HIGH,
  /** An output without an alias is labelled with its text. */
  LABELS_FROM_TEXT,
  /** The columns of VALUES are labelled with their text, which no alias can prevent. */
  VALUES_LABELS_FROM_TEXT,
  /** The schema of tables that have none can be written as {@code main}. */
  MAIN_SCHEMA
}
