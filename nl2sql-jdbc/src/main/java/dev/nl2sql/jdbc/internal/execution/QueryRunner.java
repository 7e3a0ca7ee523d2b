package dev.nl2sql.jdbc.internal.execution;

import dev.nl2sql.Cancellation;
import dev.nl2sql.Limits;
import dev.nl2sql.QueryResult;
import dev.nl2sql.RowHandler;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.database.QueryRequest;
import dev.nl2sql.jdbc.PendingQuery;
import dev.nl2sql.jdbc.PlanEstimate;
import dev.nl2sql.jdbc.internal.catalog.TableFilter;
import dev.nl2sql.jdbc.internal.connection.Connections;
import dev.nl2sql.jdbc.internal.connection.Session;
import dev.nl2sql.jdbc.internal.engine.Engine;
import dev.nl2sql.jdbc.internal.rows.Bounds;
import dev.nl2sql.jdbc.internal.rows.Cursor;
import dev.nl2sql.jdbc.internal.rows.TooLargeException;
import dev.nl2sql.sql.Catalog;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes each call from borrowing a connection to giving it back. Thread-safe. */
public final class QueryRunner implements AutoCloseable {
  // The documented name, which stays wherever this class goes.
  private static final Logger log = LoggerFactory.getLogger("dev.nl2sql.jdbc.JdbcDatabase");
  private static final Duration CATALOG_TIMEOUT = Duration.ofMinutes(5);
  private static final OptionalInt UNLIMITED = OptionalInt.of(Integer.MAX_VALUE);
  private static final int CONNECTION_ATTEMPTS = 3;

  private final Engine engine;
  private final Connections shared;
  private final Hooks hooks;
  private final Watchdog watchdog = new Watchdog();

  @FunctionalInterface
  private interface Setup {
    void prepare(Session session) throws SQLException;
  }

  @FunctionalInterface
  private interface Beginning {
    void begin(Session session, Bounds bounds, Optional<String> tenantSchema) throws SQLException;
  }

  @FunctionalInterface
  private interface Work<T> {
    T run(Session session, Bounds bounds, Watch watch) throws SQLException;
  }

  public QueryRunner(Engine engine, Connections shared, Hooks hooks) {
    this.engine = engine;
    this.shared = shared;
    this.hooks = hooks;
  }

  public Catalog readCatalog(TableFilter filter) {
    Bounds bounds = new Bounds(UNLIMITED, Long.MAX_VALUE, CATALOG_TIMEOUT);
    try (Watch watch = watchdog.watch(CATALOG_TIMEOUT, new Cancellation());
        Lease lease =
            begin(shared, watch, session -> engine.begin(session, bounds, Optional.empty()))) {
      try {
        return engine.catalog().read(lease.session(), filter);
      } catch (SQLException e) {
        watch.proceedAfter(e);
        throw new DatabaseException(
            Kind.UNAVAILABLE, "The list of tables could not be read: " + engine.headline(e), e);
      }
    }
  }

  public void dryRun(QueryRequest request) {
    run(
        request,
        UNLIMITED,
        engine::beginDryRun,
        (session, bounds, watch) -> {
          engine.dryRun(session, request.query().sql());
          return true;
        });
  }

  public QueryResult execute(QueryRequest request) {
    int maxRows = request.limits().maxRows();
    // One row more than is wanted shows whether there are more.
    OptionalInt fetched = OptionalInt.of((int) Math.min(Integer.MAX_VALUE, maxRows + 1L));
    return run(
        request,
        fetched,
        engine::begin,
        (session, bounds, watch) -> {
          Cursor cursor = open(request, session, bounds, watch);
          List<List<@Nullable Object>> rows = new ArrayList<>();
          try {
            while (cursor.next() && rows.size() < maxRows) {
              watch.proceed();
              rows.add(cursor.read());
            }
          } catch (SQLException e) {
            if (rows.isEmpty() || classify(e) != Kind.TOO_LARGE) {
              throw e;
            }
          }
          finish(request, session, cursor, rows.size(), watch);
          return QueryResult.of(cursor.columns(), rows)
              .withTruncated(!cursor.isExhausted())
              .withDuration(watch.elapsed());
        });
  }

  public long stream(QueryRequest request, RowHandler handler) {
    return run(
        request,
        OptionalInt.empty(),
        engine::begin,
        (session, bounds, watch) -> {
          Cursor cursor = open(request, session, bounds, watch);
          handler.columns(cursor.columns());
          long count = 0;
          for (; cursor.next(); count++) {
            watch.proceed();
            handler.row(cursor.read());
          }
          finish(request, session, cursor, count, watch);
          return count;
        });
  }

  private Cursor open(QueryRequest request, Session session, Bounds bounds, Watch watch)
      throws SQLException {
    hooks.approve(PendingQuery.of(request, () -> estimate(request, session, watch)));
    watch.proceed();
    Cursor cursor = engine.open(session, request.query().sql(), bounds);
    session.onEnd(
        () -> {
          if (!cursor.isExhausted()) {
            engine.abandon(session, cursor);
          }
        });
    return cursor;
  }

  private PlanEstimate estimate(QueryRequest request, Session session, Watch watch) {
    try {
      return engine.estimate(session, request.query().sql());
    } catch (SQLException e) {
      throw translate(e, classify(e), request, watch);
    }
  }

  private <T> T run(QueryRequest request, OptionalInt rows, Beginning beginning, Work<T> work) {
    Limits limits = request.limits();
    Bounds bounds = new Bounds(rows, limits.maxBytes(), limits.timeout());
    Setup setup =
        session -> {
          beginning.begin(session, bounds, request.query().schema());
          hooks.begin(session.connection(), request.user());
        };
    try (Watch watch = watchdog.watch(limits.timeout(), request.cancellation());
        Lease lease = begin(hooks.connectionsFor(request.user(), shared), watch, setup)) {
      try {
        return work.run(lease.session(), bounds, watch);
      } catch (SQLException e) {
        Kind kind = classify(e);
        boolean lost = lease.isDead() && kind != Kind.TOO_LARGE;
        throw translate(e, lost ? Kind.UNAVAILABLE : kind, request, watch);
      } catch (OutOfMemoryError e) {
        // A driver asked for one huge array. Nothing else was harmed, but it stopped in mid-row.
        lease.discard();
        throw tooLarge(limits, e);
      }
    } catch (DatabaseException e) {
      log.debug("A query for {} ended as {}", request.user(), e.kind());
      throw e;
    }
  }

  /** Borrows and prepares a connection. Nothing has run yet, so a dead one is simply replaced. */
  private Lease begin(Connections connections, Watch watch, Setup setup) {
    for (int attempt = 1; ; attempt++) {
      watch.proceedAfter(null);
      Lease lease = borrow(connections, watch);
      boolean ready = false;
      try {
        setup.prepare(lease.session());
        ready = true;
        return lease;
      } catch (DatabaseException e) {
        throw e;
      } catch (SQLException | RuntimeException e) {
        watch.proceedAfter(e);
        if (!lease.isDead() || attempt == CONNECTION_ATTEMPTS) {
          throw new DatabaseException(
              Kind.UNAVAILABLE, "The database session could not be prepared for this user.", e);
        }
      } finally {
        if (!ready) {
          lease.close();
        }
      }
    }
  }

  private Lease borrow(Connections connections, Watch watch) {
    try {
      return new Lease(connections, engine, watch);
    } catch (SQLException | RuntimeException e) {
      watch.proceedAfter(e);
      Throwable cause = e instanceof SQLException failure ? connections.explain(failure) : e;
      throw new DatabaseException(
          Kind.UNAVAILABLE,
          "No connection to the database could be made; check that it is running and that the"
              + " credentials are valid.",
          cause);
    }
  }

  private Kind classify(SQLException failure) {
    return failure instanceof TooLargeException ? Kind.TOO_LARGE : engine.classify(failure);
  }

  private DatabaseException translate(
      SQLException failure, Kind kind, QueryRequest request, Watch watch) {
    watch.proceedAfter(failure);
    String code = engine.code(failure);
    return switch (kind) {
      case INVALID_QUERY ->
          new DatabaseException(
              kind, ErrorText.of(engine.headline(failure), code, request.query()), failure);
      case TOO_LARGE -> tooLarge(request.limits(), failure);
      case TIMEOUT, CANCELLED ->
          new DatabaseException(kind, "The database stopped the query at a time limit.", failure);
      // These two name the account, its host, or tables behind a view.
      case PERMISSION_DENIED, REFUSED ->
          new DatabaseException(
              kind,
              "The database account may not run this query (error code " + code + ").",
              failure);
      case BUSY, UNAVAILABLE ->
          new DatabaseException(
              kind, "The database is not available (error code " + code + "); try again.", failure);
    };
  }

  private static DatabaseException tooLarge(Limits limits, Throwable cause) {
    return new DatabaseException(
        Kind.TOO_LARGE,
        "One row is too large for the database, or for the limit of %s bytes; select fewer or shorter values."
            .formatted(limits.maxBytes()),
        cause);
  }

  private void finish(QueryRequest request, Session session, Cursor cursor, long rows, Watch watch)
      throws SQLException {
    // Some engines end a cancelled query as if it had no more rows.
    watch.proceed();
    if (cursor.isExhausted()) {
      engine.verifyComplete(session);
    }
    // The SQL is left out, because its literals may be values from rows.

    if (log.isInfoEnabled()) {
      log.info(
          "Read {} rows from {} in {} ms for {}",
          rows,
          request.query().source().tables(),
          watch.elapsed().toMillis(),
          request.user());
    }
  }

  @Override
  public void close() {
    watchdog.close();
  }
}
