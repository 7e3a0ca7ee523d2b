package dev.nl2sql.internal.concurrent;

import dev.nl2sql.Cancellation;
import dev.nl2sql.internal.gateway.Trace;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;

/** Does the parts of one question side by side, on an executor that may be busy or shut down. */
public final class Parallel {
  private final Executor executor;
  private final Cancellation cancellation;
  private final Trace trace;

  /** If the calling thread is interrupted while it waits, {@code cancellation} is given. */
  public Parallel(Executor executor, Cancellation cancellation, Trace trace) {
    this.executor = executor;
    this.cancellation = cancellation;
    this.trace = trace;
  }

  /** Returns the results in order once all the work has ended, or throws the first failure. */
  public <T, R> List<R> map(List<T> items, Function<T, R> work) {
    List<FutureTask<R>> tasks =
        items.stream()
            .map(item -> new FutureTask<R>(trace.handOver(() -> work.apply(item))::get))
            .toList();
    tasks.stream().skip(1).forEach(this::offer);
    // A task runs once. Taking those that nobody has begun means that a full pool cannot deadlock.
    tasks.forEach(FutureTask::run);
    tasks.forEach(this::await);
    return tasks.stream().map(Parallel::resultOf).toList();
  }

  private void offer(Runnable task) {
    try {
      executor.execute(task);
    } catch (RejectedExecutionException full) {
      // The calling thread will do it.
    }
  }

  private void await(FutureTask<?> task) {
    boolean interrupted = false;
    while (!task.isDone()) {
      try {
        task.get();
      } catch (InterruptedException e) {
        interrupted = true;
        cancellation.cancel();
      } catch (ExecutionException failed) {
        break;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static <R> R resultOf(FutureTask<R> done) {
    try {
      return done.get();
    } catch (InterruptedException e) {
      throw new AssertionError("A task that is done does not wait", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e.getCause());
    }
  }
}
