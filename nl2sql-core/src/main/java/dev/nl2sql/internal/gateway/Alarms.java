package dev.nl2sql.internal.gateway;

import dev.nl2sql.Cancellation;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs actions when their time is up. It has threads only while alarms are set. Thread-safe. */
public final class Alarms implements AutoCloseable {
  private static final long IDLE_SECONDS = 2;
  private static final Duration CLOSING_WAIT = Duration.ofSeconds(5);

  private final Set<Thread> threads = ConcurrentHashMap.newKeySet();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, this::newThread);

  // An action may run the application's code, which must not hold up other questions' deadlines.
  private final ThreadPoolExecutor ringers =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          this::newThread);

  /** Creates the service, without starting a thread. */
  public Alarms() {
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
  }

  /** Runs {@code action} after {@code delay}, unless the result or this service is closed first. */
  public Cancellation.Registration set(Duration delay, Runnable action) {
    try {
      Future<?> alarm =
          timer.schedule(() -> ringers.execute(action), delay.toNanos(), TimeUnit.NANOSECONDS);
      return () -> alarm.cancel(false);
    } catch (RejectedExecutionException closed) {
      // Closing has cancelled whatever the alarm was meant to stop.
      return () -> {};
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
    ringers.shutdown();
    long end = System.nanoTime() + CLOSING_WAIT.toNanos();
    try {
      for (Thread thread : threads) {
        if (!thread.equals(Thread.currentThread())) {
          TimeUnit.NANOSECONDS.timedJoin(thread, end - System.nanoTime());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Thread newThread(Runnable work) {
    threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    Thread thread = new Thread(null, work, "nl2sql-deadline", 0, false);
    thread.setDaemon(true);
    threads.add(thread);
    return thread;
  }
}
