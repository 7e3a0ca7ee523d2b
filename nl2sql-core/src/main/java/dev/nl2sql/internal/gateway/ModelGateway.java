package dev.nl2sql.internal.gateway;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Cancellation;
import dev.nl2sql.Event;
import dev.nl2sql.Listener;
import dev.nl2sql.Usage;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/**
 * The one way to a chat or embedding model for a question: it cancels, counts and reports calls.
 */
public final class ModelGateway {
  private final String answerId;
  private final Cancellation cancellation;
  private final Listener listener;
  private final AtomicReference<Usage> usage = new AtomicReference<>(Usage.none());

  /** Creates the gateway of one question. */
  public ModelGateway(String answerId, Cancellation cancellation, Listener listener) {
    this.answerId = answerId;
    this.cancellation = cancellation;
    this.listener = listener;
  }

  /** What the chat calls have cost so far. */
  public Usage usage() {
    return requireNonNull(usage.get());
  }

  /** Returns {@code model} behind this gateway. */
  public LanguageModel chat(LanguageModel model) {
    return request -> complete(model, request);
  }

  /** Returns {@code model} behind this gateway. */
  public EmbeddingModel embeddings(EmbeddingModel model) {
    return new EmbeddingModel() {
      @Override
      public String name() {
        return model.name();
      }

      @Override
      public List<float[]> embed(EmbeddingRequest request) {
        return cancellable(
            request.cancellation(), either -> model.embed(request.withCancellation(either)));
      }
    };
  }

  private ModelReply complete(LanguageModel model, ModelRequest request) {
    long start = System.nanoTime();
    try {
      ModelReply reply =
          cancellable(
              request.cancellation(),
              either -> {
                usage.accumulateAndGet(Usage.of(1, 0, 0), Usage::plus);
                return requireNonNull(
                    model.complete(request.toBuilder().cancellation(either).build()),
                    () -> model.getClass().getName() + " returned null");
              });
      usage.accumulateAndGet(Usage.of(0, reply.inputTokens(), reply.outputTokens()), Usage::plus);
      listener.onEvent(
          new Event.ModelCalled(
              answerId, request, reply, Duration.ofNanos(System.nanoTime() - start)));
      return reply;
    } catch (ModelException e) {
      listener.onEvent(new Event.ModelFailed(answerId, request, e));
      throw e;
    }
  }

  /** Runs a call under a signal that either the question or the request's author can give. */
  private <T> T cancellable(Cancellation requested, Function<Cancellation, T> call) {
    Cancellation either = new Cancellation();
    try (Cancellation.Registration unusedQuestion = cancellation.onCancel(either::cancel);
        Cancellation.Registration unusedRequest = requested.onCancel(either::cancel)) {
      if (either.isCancelled()) {
        throw new ModelException(ModelException.Kind.CANCELLED, "The call was cancelled.");
      }
      // An application's own model may know nothing of Cancellation, but most heed an interrupt.
      try (Interrupter interrupter = new Interrupter();
          Cancellation.Registration unused = either.onCancel(interrupter::interrupt)) {
        return call.apply(either);
      } catch (RuntimeException e) {
        throw either.isCancelled()
            ? new ModelException(ModelException.Kind.CANCELLED, "The call was cancelled.", e)
            : e;
      }
    }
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
