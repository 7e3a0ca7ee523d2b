package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Cancellation;
import dev.nl2sql.User;
import dev.nl2sql.internal.concurrent.FairExecutor;
import dev.nl2sql.internal.gateway.Alarms;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What an instance has opened, and the signal that stops its work when it closes. Thread-safe. */
public final class Lifetime implements AutoCloseable {
  private static final int THREADS = 32;

  private final Cancellation closing = new Cancellation();
  private final Deque<Object> owned = new ArrayDeque<>();
  private final Alarms alarms = new Alarms();
  private final Executor executor;
  private final @Nullable ThreadPoolExecutor ownPool;
  private final @Nullable FairExecutor shares;

  /** Uses the application's executor, or else a pool that has threads only while it has work. */
  public Lifetime(@Nullable Executor applicationExecutor) {
    if (applicationExecutor == null) {
      ownPool =
          new ThreadPoolExecutor(
              THREADS,
              THREADS,
              30,
              TimeUnit.SECONDS,
              new LinkedBlockingQueue<>(),
              Lifetime::daemon);
      ownPool.allowCoreThreadTimeOut(true);
      executor = ownPool;
      shares = new FairExecutor(ownPool);
    } else {
      ownPool = null;
      shares = null;
      executor = applicationExecutor;
    }
  }

  /** Takes charge of closing something that the library made, if it can be closed. */
  public synchronized <T> T own(T made) {
    owned.push(made);
    return made;
  }

  /** Throws {@link IllegalStateException} once the instance is closed. */
  public void requireOpen() {
    if (closing.isCancelled()) {
      throw new IllegalStateException("This Nl2Sql has been closed");
    }
  }

  /** The timer of deadlines. */
  public Alarms alarms() {
    return alarms;
  }

  Cancellation closing() {
    return closing;
  }

  Executor executor() {
    return executor;
  }

  /** An application's executor gets each task as it is, since it may attach context to it. */
  Executor executorFor(User user) {
    return shares == null ? executor : shares.of(user.tenant());
  }

  @Override
  public synchronized void close() {
    closing.cancel();
    if (ownPool != null) {
      ownPool.shutdown();
      try {
        ownPool.awaitTermination(5, TimeUnit.SECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    alarms.close();
    while (!owned.isEmpty()) {
      if (owned.pop() instanceof AutoCloseable closeable) {
        try {
          closeable.close();
        } catch (Exception e) {
          LoggerFactory.getLogger(Lifetime.class)
              .warn("{} did not close cleanly", closeable.getClass().getName(), e);
        }
      }
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "nl2sql-ask");
    thread.setDaemon(true);
    return thread;
  }
}
