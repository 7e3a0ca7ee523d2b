package dev.nl2sql.internal.concurrent;

import dev.nl2sql.Limits;
import dev.nl2sql.QueryResult;
import dev.nl2sql.RowHandler;
import dev.nl2sql.database.Database;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.QueryRequest;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Makes every query wait for its turn. The wait counts toward the query's time limit. */
public final class LimitedDatabase implements Database {
  /** The value of a limit that is not set. */
  public static final int NO_LIMIT = Integer.MAX_VALUE;

  private final Database database;
  private final QuerySlots slots;

  private LimitedDatabase(Database database, QuerySlots slots) {
    this.database = database;
    this.slots = slots;
  }

  /** Returns {@code database} with at most so many queries at once, in all and for each tenant. */
  public static Database of(Database database, int overall, int perTenant) {
    return overall == NO_LIMIT && perTenant == NO_LIMIT
        ? database
        : new LimitedDatabase(database, new QuerySlots(overall, perTenant));
  }

  @Override
  public Dialect dialect() {
    return database.dialect();
  }

  @Override
  public String product() {
    return database.product();
  }

  @Override
  public Catalog readCatalog() {
    return database.readCatalog();
  }

  @Override
  public void dryRun(QueryRequest request) {
    var unused =
        inTurn(
            request,
            admitted -> {
              database.dryRun(admitted);
              return true;
            });
  }

  @Override
  public QueryResult execute(QueryRequest request) {
    return inTurn(request, database::execute);
  }

  @Override
  public long stream(QueryRequest request, RowHandler handler) {
    return inTurn(request, admitted -> database.stream(admitted, handler));
  }

  @Override
  public boolean variesByUser() {
    return database.variesByUser();
  }

  @Override
  public void close() {
    database.close();
  }

  private <T> T inTurn(QueryRequest request, Function<QueryRequest, T> query) {
    Optional<String> tenant = request.user().tenant();
    Limits limits = request.limits();
    long start = System.nanoTime();
    slots.acquire(tenant, limits.timeout(), request.cancellation());
    // In whole milliseconds, so that a query that had no wait keeps the very limit it was given.
    Duration waited = Duration.ofMillis(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
    Duration left = limits.timeout().minus(waited);
    try {
      if (left.isNegative() || left.isZero()) {
        throw QuerySlots.busy(waited);
      }
      return query.apply(
          QueryRequest.of(
              request.query(), request.user(), limits.withTimeout(left), request.cancellation()));
    } catch (DatabaseException e) {
      // A query that spent most of its time in the queue is not to be blamed as slow.
      throw e.kind() == DatabaseException.Kind.TIMEOUT && waited.compareTo(left) > 0
          ? QuerySlots.busy(waited)
          : e;
    } finally {
      slots.release(tenant);
    }
  }
}
