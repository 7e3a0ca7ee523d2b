package dev.nl2sql.internal.concurrent;

import dev.nl2sql.Cancellation;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.DatabaseException.Kind;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets so many queries run at once, in all and for each tenant. Thread-safe. */
final class QuerySlots {
  private final FairQueue<Waiter> queue;
  private int free;

  QuerySlots(int overall, int perTenant) {
    this.free = overall;
    this.queue = new FairQueue<>(perTenant);
  }

  /**
   * Waits for a slot, which the caller must {@link #release}.
   *
   * @throws DatabaseException if none comes within {@code patience}, or the wait is cancelled
   */
  void acquire(Optional<String> tenant, Duration patience, Cancellation cancellation) {
    Waiter waiter = new Waiter();
    synchronized (this) {
      queue.add(tenant, waiter);
      grant();
      if (waiter.granted) {
        return;
      }
    }
    try (Cancellation.Registration unused = cancellation.onCancel(waiter.woken::countDown)) {
      waiter.woken.await(TimeUnit.NANOSECONDS.convert(patience), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    boolean cancelled = cancellation.isCancelled() || Thread.currentThread().isInterrupted();
    synchronized (this) {
      if (!waiter.granted) {
        queue.withdraw(tenant, waiter);
      } else if (cancelled) {
        release(tenant);
      } else {
        return;
      }
    }
    throw cancelled
        ? new DatabaseException(Kind.CANCELLED, "The query was cancelled.")
        : busy(patience);
  }

  synchronized void release(Optional<String> tenant) {
    queue.finish(tenant);
    free++;
    grant();
  }

  static DatabaseException busy(Duration waited) {
    return new DatabaseException(
        Kind.BUSY,
        "The query ran out of time after waiting "
            + waited.toMillis()
            + " ms for its turn; try again, or allow more concurrent queries.");
  }

  /** A slot passes straight to a waiter, so that no newcomer can take it first. */
  private void grant() {
    while (free > 0) {
      Optional<FairQueue.Turn<Waiter>> turn = queue.next();
      if (turn.isEmpty()) {
        return;
      }
      free--;
      turn.get().work().granted = true;
      turn.get().work().woken.countDown();
    }
  }

  private static final class Waiter {
    final CountDownLatch woken = new CountDownLatch(1);
    boolean granted;
  }
}
