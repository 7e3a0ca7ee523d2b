package dev.nl2sql.internal.gateway;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Attempt;
import dev.nl2sql.Event;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Stage;
import dev.nl2sql.User;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The one way to a chat or embedding model for a question: it chooses the model, and budgets, stops
 * and reports each call. Thread-safe.
 */
public final class ModelGateway {
  /** Providers refuse a cap above their model's own, which is seldom lower than this. */
  private static final int SAFE_REPLY_CAP = 4_096;

  private static final Map<String, Stage> STAGE_BY_PURPOSE =
      Map.of(
          "intent", Stage.INTENT,
          "linking", Stage.LINKING,
          "generation", Stage.GENERATION,
          "review", Stage.VERIFICATION,
          "verification", Stage.VERIFICATION);

  private final Trace trace;
  private final Allowance allowance;
  private final Stopper stopper;
  private final Object asker;
  private final Standby standby;
  private final Map<ProblemCode, Problem> warnings = new LinkedHashMap<>();
  private volatile Function<Consumer<String>, TextFilter> textFilter = reader -> reader::accept;

  /** Creates the gateway of one question. */
  public ModelGateway(Trace trace, Allowance allowance, Alarms alarms, User user) {
    this.trace = trace;
    this.allowance = allowance;
    this.stopper = new Stopper(allowance, alarms);
    // Nothing says that two anonymous questions come from the same person.
    this.asker = user.isAnonymous() ? trace.root() : List.of(user.name(), user.tenant());
    this.standby = new Standby(asker, allowance, this::send);
  }

  /** Returns the models behind this gateway, as one that suits whichever stage calls it. */
  public LanguageModel chat(Lineup lineup) {
    return request ->
        standby()
            .complete(
                lineup,
                trace
                    .stage()
                    .or(() -> Optional.ofNullable(STAGE_BY_PURPOSE.get(request.purpose()))),
                request);
  }

  /** Returns {@code model} behind this gateway. */
  public EmbeddingModel embeddings(EmbeddingModel model) {
    return new EmbeddingModel() {
      @Override
      public String name() {
        return model.name();
      }

      @Override
      public String provider() {
        return model.provider();
      }

      @Override
      public List<float[]> embed(EmbeddingRequest request) {
        return send(model, request);
      }
    };
  }

  /** Passes the text that listeners are streamed through a filter, from now on. */
  public void filterText(Function<Consumer<String>, TextFilter> filter) {
    textFilter = filter;
  }

  /** Learns how an attempt ended, on the thread that generated it. */
  public void attemptEnded(Attempt attempt) {
    standby.attemptEnded(
        attempt.has(ProblemCode.UNKNOWN_TABLE) || attempt.has(ProblemCode.UNKNOWN_COLUMN));
  }

  /** Has the answer carry a warning about its model calls, once for each code. */
  public synchronized void warn(Problem warning) {
    warnings.putIfAbsent(warning.code(), warning);
  }

  /** What the answer should say about its model calls. */
  public synchronized List<Problem> warnings() {
    return List.copyOf(warnings.values());
  }

  /** A model that is kept outside any question must not hold a grudge for ever. */
  private Standby standby() {
    return allowance.remaining().isPresent() ? standby : new Standby(asker, allowance, this::send);
  }

  private ModelReply send(LanguageModel model, ModelRequest asked, Optional<Duration> patience) {
    stopper.proceed(asked.cancellation());
    long reserved = PromptSize.atMost(asked);
    ModelRequest request = bounded(asked, allowance.reserve(reserved), patience);
    Event.ModelStarted started =
        new Event.ModelStarted(trace.current().child(), model.provider(), model.name(), request);
    TextStream text = new TextStream(trace, started, textFilter);
    trace.emit(started);
    long start = System.nanoTime();
    ModelReply reply;
    try {
      reply =
          stopper.run(
              request.cancellation(),
              patience,
              signal ->
                  requireNonNull(
                      model.complete(
                          text.attachTo(request.toBuilder()).cancellation(signal).build()),
                      () -> model.getClass().getName() + " returned null"));
      text.finish(reply);
    } catch (RuntimeException | Error e) {
      text.close();
      allowance.release(reserved);
      trace.emit(new Event.ModelFailed(started, stopper.reported(e), since(start)));
      if (e instanceof RuntimeException thrown) {
        throw Extensions.blame(model, thrown);
      }
      throw e;
    }
    text.close();
    allowance.settle(reserved, reply);
    trace.emit(new Event.ModelReplied(started, reply, since(start)));
    requireWholePrompt(request, reply);
    return reply;
  }

  private ModelRequest bounded(ModelRequest asked, long tokensLeft, Optional<Duration> patience) {
    ModelRequest.Builder request = asked.toBuilder();
    stopper.timeout(asked.timeout(), patience).ifPresent(request::timeout);
    if (tokensLeft < asked.maxOutputTokens().orElse(SAFE_REPLY_CAP)) {
      request.maxOutputTokens((int) tokensLeft);
    }
    return request.build();
  }

  /** A reply to part of a prompt looks like any other, so it is never used. */
  private void requireWholePrompt(ModelRequest request, ModelReply reply) {
    if (PromptSize.wasCut(request, reply)) {
      String detail =
          "The model server read only %s tokens of a prompt that has at least %s, without saying so; raise its context size (for Ollama, OLLAMA_CONTEXT_LENGTH)."
              .formatted(reply.inputTokens(), PromptSize.atLeast(request));
      warn(Problem.of(ProblemCode.PROMPT_TRUNCATED, detail));
      throw new ModelException(ModelException.Kind.CONTEXT_OVERFLOW, detail);
    }
  }

  private List<float[]> send(EmbeddingModel model, EmbeddingRequest asked) {
    stopper.proceed(asked.cancellation());
    EmbeddingRequest request =
        stopper.timeout(asked.timeout(), Optional.empty()).map(asked::withTimeout).orElse(asked);
    Event.EmbeddingStarted started =
        new Event.EmbeddingStarted(
            trace.current().child(), model.provider(), model.name(), request);
    trace.emit(started);
    long start = System.nanoTime();
    ModelException failure = null;
    try {
      return stopper.run(
          request.cancellation(),
          Optional.empty(),
          signal -> model.embed(request.withCancellation(signal)));
    } catch (RuntimeException | Error e) {
      failure = stopper.reported(e);
      throw e;
    } finally {
      trace.emit(new Event.EmbeddingFinished(started, since(start), failure));
    }
  }

  private static Duration since(long start) {
    return Duration.ofNanos(System.nanoTime() - start);
  }
}
