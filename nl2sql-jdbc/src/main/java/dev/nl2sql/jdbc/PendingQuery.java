package dev.nl2sql.jdbc;

import dev.nl2sql.User;
import dev.nl2sql.database.QueryRequest;
import java.util.function.Supplier;

/**
 * A query that is about to run. Valid only during the call of an {@link ExecutionHook}, and on its
 * thread.
 */
public final class PendingQuery {
  private final QueryRequest request;
  private final Supplier<PlanEstimate> planner;

  private PendingQuery(QueryRequest request, Supplier<PlanEstimate> planner) {
    this.request = request;
    this.planner = planner;
  }

  /** Returns a pending query, for testing a hook. */
  public static PendingQuery of(QueryRequest request, Supplier<PlanEstimate> planner) {
    return new PendingQuery(request, planner);
  }

  /** The final SQL, with the user's permissions written in. Not for the user's eyes. */
  public String sql() {
    return request.query().sql();
  }

  /** Who asks. */
  public User user() {
    return request.user();
  }

  /** The whole request, with the query's resolved tables and its limits. */
  public QueryRequest request() {
    return request;
  }

  /**
   * Asks the planner, which costs a round trip.
   *
   * @throws dev.nl2sql.database.DatabaseException if the database rejects the query; let it pass
   */
  public PlanEstimate estimate() {
    return planner.get();
  }
}
