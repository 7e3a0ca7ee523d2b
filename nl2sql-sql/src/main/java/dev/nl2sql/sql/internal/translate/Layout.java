package dev.nl2sql.sql.internal.translate;

/** What stands between a query's clauses: the outermost query has one a line. */
enum Layout {
  LINES("\n"),
  INLINE(" ");

  final String separator;

  Layout(String separator) {
    this.separator = separator;
  }
}
