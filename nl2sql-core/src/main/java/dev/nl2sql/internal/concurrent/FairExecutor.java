package dev.nl2sql.internal.concurrent;

import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * Shares a pool's threads among tenants, so that one's backlog does not hold up the rest. Each task
 * puts a token into the pool, and a token runs whichever task's turn it is. Thread-safe.
 */
public final class FairExecutor {
  private final Executor pool;
  private final FairQueue<Runnable> queue = new FairQueue<>(Integer.MAX_VALUE);

  /** Shares {@code pool}, which must never run a task on the thread that offers it. */
  public FairExecutor(Executor pool) {
    this.pool = pool;
  }

  /** Returns where one tenant's tasks go. */
  public Executor of(Optional<String> tenant) {
    return task -> submit(tenant, task);
  }

  private synchronized void submit(Optional<String> tenant, Runnable task) {
    // The token goes first, so that a pool that refuses it leaves no task behind.
    pool.execute(this::runNext);
    queue.add(tenant, task);
  }

  private void runNext() {
    FairQueue.Turn<Runnable> turn;
    synchronized (this) {
      turn = queue.next().orElseThrow();
    }
    try {
      turn.work().run();
    } finally {
      synchronized (this) {
        queue.finish(turn.tenant());
      }
    }
  }
}
