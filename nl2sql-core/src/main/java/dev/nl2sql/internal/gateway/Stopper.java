package dev.nl2sql.internal.gateway;

import dev.nl2sql.Cancellation;
import dev.nl2sql.model.ModelException;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one question's model calls so that cancellation and the deadline can stop them. */
final class Stopper {
  private final Allowance allowance;
  private final Alarms alarms;

  Stopper(Allowance allowance, Alarms alarms) {
    this.allowance = allowance;
    this.alarms = alarms;
  }

  /** Throws if the question or the request's author has given up. */
  void proceed(Cancellation requested) {
    if (allowance.isStopped() || requested.isCancelled()) {
      throw cancelled(null);
    }
  }

  /** The shortest of the question's remaining time and the given ones. */
  Optional<Duration> timeout(Optional<Duration> requested, Optional<Duration> patience) {
    return Stream.of(allowance.remaining(), requested, patience)
        .flatMap(Optional::stream)
        .min(Comparator.naturalOrder());
  }

  /** Runs {@code call} under a signal that the question, the request or impatience can give. */
  <T> T run(Cancellation requested, Optional<Duration> patience, Function<Cancellation, T> call) {
    Cancellation any = new Cancellation();
    try (Cancellation.Registration unusedQuestion = allowance.cancellation().onCancel(any::cancel);
        Cancellation.Registration unusedRequest = requested.onCancel(any::cancel);
        Cancellation.Registration unusedAlarm =
            patience.map(wait -> alarms.set(wait, any::cancel)).orElse(() -> {});
        // An application's own model may know nothing of Cancellation, but most heed an interrupt.
        Interrupter interrupter = new Interrupter();
        Cancellation.Registration unused = any.onCancel(interrupter::interrupt)) {
      return call.apply(any);
    } catch (RuntimeException e) {
      if (allowance.isStopped() || requested.isCancelled()) {
        throw cancelled(e);
      }
      if (any.isCancelled()) {
        throw new ModelException(
            ModelException.Kind.TIMEOUT,
            "The model did not answer within half of the time that the question had left.",
            e);
      }
      throw e;
    }
  }

  /** The failure as listeners should know it. To the stages, a deadline is a cancellation. */
  ModelException reported(Throwable failure) {
    if (!(failure instanceof ModelException known)) {
      return new ModelException(
          ModelException.Kind.UNAVAILABLE,
          "The model threw " + failure.getClass().getName() + ".",
          failure);
    }
    return allowance
        .lateness()
        .filter(late -> known.kind() == ModelException.Kind.CANCELLED)
        .map(late -> new ModelException(ModelException.Kind.TIMEOUT, late.detail(), known))
        .orElse(known);
  }

  private static ModelException cancelled(@Nullable Throwable cause) {
    return new ModelException(ModelException.Kind.CANCELLED, "The call was cancelled.", cause);
  }

  /** Interrupts its thread only while open, and takes the interrupt back on closing. */
  private static final class Interrupter implements AutoCloseable {
    private final Thread thread = Thread.currentThread();
    private boolean closed;
    private boolean interrupted;

    synchronized void interrupt() {
      if (!closed && !thread.isInterrupted()) {
        interrupted = true;
        thread.interrupt();
      }
    }

    @Override
    public synchronized void close() {
      closed = true;
      if (interrupted) {
        Thread.interrupted();
      }
    }
  }
}
