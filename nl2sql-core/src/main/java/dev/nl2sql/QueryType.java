package dev.nl2sql;

/**
 * The kind of an answer's query, read from its SQL. The first that fits is taken. Releases may add
 * more.
 */
public enum QueryType {
  /** It picks out entities by their id. */
  ID,
  /** It selects a metric or another aggregate. */
  METRIC,
  /** It selects or filters by tags. */
  TAG,
  /** It lists rows. */
  DETAIL
}
