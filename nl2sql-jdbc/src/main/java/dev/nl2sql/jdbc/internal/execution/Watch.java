package dev.nl2sql.jdbc.internal.execution;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.nl2sql.Cancellation;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.jdbc.internal.connection.Connections;
import dev.nl2sql.jdbc.internal.connection.Session;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One call's deadline and signals, shared between its thread and the {@link Watchdog}. */
final class Watch implements AutoCloseable {
  /** A cancel that arrives before its statement has started is lost, so it is repeated. */
  private static final long REPEAT = MILLISECONDS.toNanos(200);

  /** How long a server has to obey, or to take a rollback, before its connection is cut. */
  private static final long GRACE = MILLISECONDS.toNanos(2_000);

  private final Thread thread = Thread.currentThread();
  private final long start = System.nanoTime();
  private final long timeout;
  private final Cancellation cancellation;
  private final Consumer<Watch> onClose;

  /** Held while a cancel is on its way, which must not reach the connection's next user. */
  private final Semaphore cancelling = new Semaphore(1);

  private volatile @Nullable Kind verdict;
  private long verdictAt;
  private long nextCancelAt;
  private boolean borrowing;
  private boolean interruptedByUs;
  private boolean wasCut;
  private @Nullable Runnable cut;
  private Session.@Nullable Action cancel;

  Watch(Duration timeout, Cancellation cancellation, Consumer<Watch> onClose) {
    this.timeout = NANOSECONDS.convert(timeout);
    this.cancellation = cancellation;
    this.onClose = onClose;
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** Throws if the watchdog has stopped the call. Cheap enough for every row. */
  void proceed() {
    Kind kind = verdict;
    if (kind != null) {
      throw stopped(kind, null);
    }
  }

  /** As {@link #proceed()}, without waiting for the watchdog to notice. */
  void proceedAfter(@Nullable Throwable failure) {
    Kind kind = judge(false);
    if (kind != null) {
      throw stopped(kind, failure);
    }
  }

  DatabaseException stopped(Kind kind, @Nullable Throwable cause) {
    String seconds =
        BigDecimal.valueOf(timeout, 9)
            .setScale(3, RoundingMode.UP)
            .stripTrailingZeros()
            .toPlainString();
    String message =
        switch (kind) {
          case TIMEOUT -> "The query was stopped at its time limit of " + seconds + " s.";
          case CANCELLED -> "The query was cancelled.";
          default -> "The database was closed.";
        };
    return new DatabaseException(kind, message, cause);
  }

  /**
   * Borrows a connection. A pool's wait can be ended only by an interrupt, which is then undone.
   */
  Connection borrow(Connections connections) throws SQLException {
    synchronized (this) {
      borrowing = true;
    }
    try {
      return connections.borrow();
    } finally {
      synchronized (this) {
        borrowing = false;
        if (interruptedByUs) {
          Thread.interrupted();
        }
      }
    }
  }

  synchronized void attach(Session.Action cancel, @Nullable Runnable cut) {
    this.cut = cut;
    this.cancel = cancel;
  }

  /** Sends no more cancels, and returns whether none is still on its way. */
  boolean stopCancelling() {
    synchronized (this) {
      cancel = null;
    }
    try {
      boolean settled = cancelling.tryAcquire(GRACE, NANOSECONDS);
      if (settled) {
        cancelling.release();
      }
      return settled;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Lets go of the connection, and returns whether it was spared from being cut. */
  synchronized boolean detach() {
    cut = null;
    return !wasCut;
  }

  /** The watchdog's turn. */
  synchronized void check(Executor executor, boolean closing) {
    if (judge(closing) == null) {
      return;
    }
    long now = System.nanoTime() - start;
    if (borrowing && !interruptedByUs && !thread.isInterrupted()) {
      interruptedByUs = true;
      thread.interrupt();
    }
    Session.Action action = cancel;
    if (action != null && now >= nextCancelAt && cancelling.tryAcquire()) {
      nextCancelAt = now + REPEAT;
      executor.execute(() -> send(action));
    }
    if (cut != null && !wasCut && now - verdictAt > GRACE) {
      wasCut = true;
      executor.execute(cut);
    }
  }

  private synchronized @Nullable Kind judge(boolean closing) {
    if (verdict == null) {
      verdictAt = System.nanoTime() - start;
      if (cancellation.isCancelled() || thread.isInterrupted()) {
        verdict = Kind.CANCELLED;
      } else if (verdictAt >= timeout) {
        verdict = Kind.TIMEOUT;
      } else if (closing) {
        verdict = Kind.UNAVAILABLE;
      }
    }
    return verdict;
  }

  private void send(Session.Action action) {
    try {
      action.run();
    } catch (SQLException | RuntimeException e) {
      LoggerFactory.getLogger(Watch.class).debug("A query could not be cancelled", e);
    } finally {
      cancelling.release();
    }
  }

  @Override
  public void close() {
    onClose.accept(this);
  }
}
