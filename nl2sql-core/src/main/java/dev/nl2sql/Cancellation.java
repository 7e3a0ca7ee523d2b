package dev.nl2sql;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Tells a model call or a query that nobody waits for it any more. Thread-safe. */
public final class Cancellation {
  private final CountDownLatch cancelled = new CountDownLatch(1);
  private final List<Runnable> actions = new ArrayList<>();

  /** Creates a signal that has not been given. */
  public Cancellation() {}

  /** Gives the signal, and runs the registered actions on this thread. Later calls do nothing. */
  public void cancel() {
    List<Runnable> due;
    synchronized (actions) {
      cancelled.countDown();
      due = List.copyOf(actions);
      actions.clear();
    }
    for (Runnable action : due) {
      try {
        action.run();
      } catch (RuntimeException e) {
        // The remaining actions must still get their turn.
        LoggerFactory.getLogger(Cancellation.class).warn("A cancellation action failed", e);
      }
    }
  }

  /** Whether the signal has been given. */
  public boolean isCancelled() {
    return cancelled.getCount() == 0;
  }

  /** Waits for the signal for at most {@code duration}, and returns whether it came. */
  public boolean await(Duration duration) throws InterruptedException {
    return cancelled.await(TimeUnit.NANOSECONDS.convert(duration), TimeUnit.NANOSECONDS);
  }

  /**
   * Runs {@code action} when the signal is given, or at once if it has been. An action that has
   * already started may still be running when its registration is closed.
   */
  public Registration onCancel(Runnable action) {
    synchronized (actions) {
      if (!isCancelled()) {
        actions.add(action);
        return () -> {
          synchronized (actions) {
            actions.remove(action);
          }
        };
      }
    }
    action.run();
    return () -> {};
  }

  /** Withdraws an action when closed. Applications do not implement it. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }
}
