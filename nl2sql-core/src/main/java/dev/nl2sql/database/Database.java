package dev.nl2sql.database;

import dev.nl2sql.QueryResult;
import dev.nl2sql.RowHandler;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;

/**
 * Where guarded queries run. Implement it for an engine that has no JDBC driver. Implementations
 * are thread-safe, hold no connection of the application's between calls, and report every failure
 * of a call as a {@link DatabaseException}.
 */
public interface Database extends AutoCloseable {
  /** The SQL that it speaks, with the server's version. */
  Dialect dialect();

  /** Its name and version for people, such as "PostgreSQL 15.18". */
  String product();

  /** Reads the tables and views as they are now. */
  Catalog readCatalog();

  /** Has the database check the query's names and types without running it. */
  void dryRun(QueryRequest request);

  /**
   * Runs the query. A result beyond the request's limits is cut at a whole row and marked as
   * truncated; one whose first row does not fit fails as {@link DatabaseException.Kind#TOO_LARGE}.
   */
  QueryResult execute(QueryRequest request);

  /**
   * Runs the query and hands over each row as it arrives. The limit on rows is ignored, the limit
   * on bytes bounds one row, and the timeout covers the whole export.
   *
   * @return the number of rows
   */
  long stream(QueryRequest request, RowHandler handler);

  /**
   * Whether the same SQL may give different users different rows, because the connection or its
   * settings depend on who asks.
   */
  default boolean variesByUser() {
    return false;
  }

  /** Releases what it opened itself. A data source that it was given stays open. */
  @Override
  void close();
}
