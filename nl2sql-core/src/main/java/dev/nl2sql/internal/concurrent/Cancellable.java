package dev.nl2sql.internal.concurrent;

import dev.nl2sql.Cancellation;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Ties a future to the cancellation of its work. */
public final class Cancellable {
  private Cancellable() {}

  /**
   * Has {@code executor} do the work. If it is cancelled while it waits there, whoever cancels it
   * does it instead, so cancelled work must end at once.
   *
   * @param onRejection cleans up if the executor refuses the work, before its exception is thrown
   */
  public static <T> CompletableFuture<T> supply(
      Executor executor,
      Cancellation cancellation,
      Supplier<T> work,
      Consumer<RuntimeException> onRejection) {
    CompletableFuture<T> future = new CompletableFuture<>();
    AtomicBoolean taken = new AtomicBoolean();
    Runnable task =
        () -> {
          if (taken.compareAndSet(false, true)) {
            try {
              future.complete(work.get());
            } catch (RuntimeException | Error e) {
              future.completeExceptionally(e);
            }
          }
        };
    cancellation.onCancel(task);
    // Whoever completes it first, by cancel() or orTimeout(), has stopped waiting.
    var unused = future.whenComplete((result, failure) -> cancellation.cancel());
    try {
      executor.execute(task);
    } catch (RuntimeException rejected) {
      if (taken.compareAndSet(false, true)) {
        onRejection.accept(rejected);
        throw rejected;
      }
    }
    return future;
  }
}
