package dev.nl2sql.database;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Cancellation;
import dev.nl2sql.Limits;
import dev.nl2sql.User;
import dev.nl2sql.sql.GuardedQuery;

/** A query for a {@link Database}, with who asks and within what bounds. Immutable. */
public final class QueryRequest {
  private final GuardedQuery query;
  private final User user;
  private final Limits limits;
  private final Cancellation cancellation;

  private QueryRequest(GuardedQuery query, User user, Limits limits, Cancellation cancellation) {
    this.query = requireNonNull(query, "query");
    this.user = requireNonNull(user, "user");
    this.limits = requireNonNull(limits, "limits");
    this.cancellation = requireNonNull(cancellation, "cancellation");
  }

  /** Returns a request. */
  public static QueryRequest of(
      GuardedQuery query, User user, Limits limits, Cancellation cancellation) {
    return new QueryRequest(query, user, limits, cancellation);
  }

  /** The query, with the user's permissions written in. */
  public GuardedQuery query() {
    return query;
  }

  /** Who asks. */
  public User user() {
    return user;
  }

  /** The bounds on time, rows and bytes. */
  public Limits limits() {
    return limits;
  }

  /** The signal that stops the query. */
  public Cancellation cancellation() {
    return cancellation;
  }
}
