package dev.nl2sql.assistant.internal.suggest;

/**
 * A question that might be suggested.
 *
 * @param sql a query that needs what the question does; empty for a request for an analysis
 * @param rowOfPeriod a query for one row of the period that the question names; empty if none
 */
record Idea(String text, String sql, String rowOfPeriod) {
  Idea(String text, String sql) {
    this(text, sql, "");
  }
}
