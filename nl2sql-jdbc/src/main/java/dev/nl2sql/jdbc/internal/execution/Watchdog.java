package dev.nl2sql.jdbc.internal.execution;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.nl2sql.Cancellation;
import dev.nl2sql.database.DatabaseException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/**
 * Stops queries that are late, cancelled or interrupted. It polls, because a thread inside a driver
 * hears of none of these, and polling costs a query no more than joining and leaving a set. Its
 * threads exist only while there is something to watch.
 */
final class Watchdog implements AutoCloseable {
  private static final long TICK = MILLISECONDS.toNanos(20);
  private static final int IDLE_TICKS = 50;

  private final Set<Watch> watches = ConcurrentHashMap.newKeySet();
  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

  // Cancelling can block on the network, so it gets threads of its own.
  private final ExecutorService executor = Executors.newCachedThreadPool(this::newThread);
  private boolean polling;
  private volatile boolean closed;

  /** Starts watching the calling thread, until the watch is closed. */
  synchronized Watch watch(Duration timeout, Cancellation cancellation) {
    if (closed) {
      throw new DatabaseException(DatabaseException.Kind.UNAVAILABLE, "The database was closed.");
    }
    Watch watch = new Watch(timeout, cancellation, watches::remove);
    watches.add(watch);
    if (!polling) {
      polling = true;
      executor.execute(this::poll);
    }
    return watch;
  }

  private void poll() {
    int idle = 0;
    while (keepPolling(idle)) {
      LockSupport.parkNanos(TICK);
      idle = watches.isEmpty() ? idle + 1 : 0;
      watches.forEach(watch -> watch.check(executor, closed));
    }
  }

  private synchronized boolean keepPolling(int idle) {
    polling = !watches.isEmpty() || (idle < IDLE_TICKS && !closed);
    if (!polling && closed) {
      executor.shutdown();
    }
    return polling;
  }

  private Thread newThread(Runnable work) {
    threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    Thread thread = new Thread(null, work, "nl2sql-query-watchdog", 0, false);
    thread.setDaemon(true);
    threads.add(thread);
    return thread;
  }

  /** Stops the queries that are running, and waits a few seconds at most for its threads to end. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
      if (!polling) {
        executor.shutdown();
      }
    }
    try {
      if (executor.awaitTermination(5, SECONDS)) {
        for (Thread thread : threads) {
          thread.join();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
