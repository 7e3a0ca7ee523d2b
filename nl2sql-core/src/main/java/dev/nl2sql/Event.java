package dev.nl2sql;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.sql.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened while a call was answered. Immutable. Modules and releases add kinds of
 * event, and releases add properties to each kind.
 *
 * <p>Every event that starts a {@link Step} is followed by exactly one that ends it, whatever goes
 * wrong. Except for the whole call, both come on the same thread, and the steps of one thread nest.
 * Events may hold questions, prompts and rows; {@link #toString()} shows none of them.
 */
public abstract class Event {
  private final Step step;

  /** Creates an event of a module's own kind, as the assistant does. */
  protected Event(Step step) {
    this.step = requireNonNull(step, "step");
  }

  /** The step that this event starts or ends, or else the one during which it happened. */
  public final Step step() {
    return step;
  }

  /** The {@link Answer#id()} of the answer being worked on. */
  public final String answerId() {
    return step.answerId();
  }

  @Override
  public String toString() {
    return getClass().getSimpleName() + "[" + answerId() + "]";
  }

  /** A call of a {@link Session} that returns an answer. Releases may add more. */
  public enum Operation {
    /** {@code ask} or {@code askAsync}. */
    ASK,
    /** {@code generate}. */
    GENERATE,
    /** {@code check}. */
    CHECK,
    /** {@code dryRun}. */
    DRY_RUN,
    /** {@code run}. */
    RUN,
    /** {@code stream}. */
    STREAM
  }

  /**
   * A call was made. This is its first event, and comes on the caller's thread even for {@code
   * askAsync}.
   */
  public static final class Started extends Event {
    private final Operation operation;
    private final User user;
    private final @Nullable Question question;

    /** Creates the event. */
    public Started(Step step, Operation operation, User user, @Nullable Question question) {
      super(step);
      this.operation = operation;
      this.user = user;
      this.question = question;
    }

    /** Which call it is. */
    public Operation operation() {
      return operation;
    }

    /** Who made it. */
    public User user() {
      return user;
    }

    /** The question; empty for SQL that the caller wrote. */
    public Optional<Question> question() {
      return Optional.ofNullable(question);
    }
  }

  /** The answer is ready. This is the last event of a call. */
  public static final class Finished extends Event {
    private final Operation operation;
    private final User user;
    private final Answer answer;

    /** Creates the event. */
    public Finished(Started started, Answer answer) {
      super(started.step());
      this.operation = started.operation();
      this.user = started.user();
      this.answer = answer;
    }

    /** Which call it was. */
    public Operation operation() {
      return operation;
    }

    /** Who made it. */
    public User user() {
      return user;
    }

    /** What the caller gets. */
    public Answer answer() {
      return answer;
    }
  }

  /** A stage began. */
  public static final class StageStarted extends Event {
    private final Stage stage;
    private final int attempt;

    /** Creates the event. */
    public StageStarted(Step step, Stage stage, int attempt) {
      super(step);
      this.stage = stage;
      this.attempt = attempt;
    }

    /** Which stage. */
    public Stage stage() {
      return stage;
    }

    /** The attempt that it belongs to, counted from 1. */
    public int attempt() {
      return attempt;
    }
  }

  /** A stage ended, well or badly. */
  public static final class StageFinished extends Event {
    private final Stage stage;
    private final int attempt;
    private final Duration duration;
    private final @Nullable Problem problem;

    /** Creates the event. */
    public StageFinished(StageStarted started, Duration duration, @Nullable Problem problem) {
      super(started.step());
      this.stage = started.stage();
      this.attempt = started.attempt();
      this.duration = duration;
      this.problem = problem;
    }

    /** Which stage. */
    public Stage stage() {
      return stage;
    }

    /** The attempt that it belongs to, counted from 1. */
    public int attempt() {
      return attempt;
    }

    /** How long it took. */
    public Duration duration() {
      return duration;
    }

    /** The fault that it found or met, which a later attempt may mend. */
    public Optional<Problem> problem() {
      return Optional.ofNullable(problem);
    }
  }

  /** A voter began its candidate, whose stages are steps within this one. */
  public static final class CandidateStarted extends Event {
    private final String voter;

    /** Creates the event. */
    public CandidateStarted(Step step, String voter) {
      super(step);
      this.voter = voter;
    }

    /** The voter's name, as in its {@link Vote.Ballot}. */
    public String voter() {
      return voter;
    }
  }

  /** A voter is done with its candidate. */
  public static final class CandidateFinished extends Event {
    private final String voter;
    private final Duration duration;

    /** Creates the event. */
    public CandidateFinished(CandidateStarted started, Duration duration) {
      super(started.step());
      this.voter = started.voter();
      this.duration = duration;
    }

    /** The voter's name. */
    public String voter() {
      return voter;
    }

    /** How long it took. */
    public Duration duration() {
      return duration;
    }
  }

  /** Tables were put before generators that were about to write SQL. */
  public static final class TablesOffered extends Event {
    private final List<TableName> tables;

    /** Creates the event. */
    public TablesOffered(Step step, List<TableName> tables) {
      super(step);
      this.tables = List.copyOf(tables);
    }

    /** The tables. */
    public List<TableName> tables() {
      return tables;
    }
  }

  /** An attempt ended, well or badly. */
  public static final class AttemptFinished extends Event {
    private final Attempt attempt;

    /** Creates the event. */
    public AttemptFinished(Step step, Attempt attempt) {
      super(step);
      this.attempt = attempt;
    }

    /** Its SQL and its problems. */
    public Attempt attempt() {
      return attempt;
    }
  }

  /** An event of one call of a chat model. Turning to a standby is another call. */
  public abstract static class ModelEvent extends Event {
    private final String provider;
    private final String model;
    private final ModelRequest request;

    private ModelEvent(Step step, String provider, String model, ModelRequest request) {
      super(step);
      this.provider = provider;
      this.model = model;
      this.request = request;
    }

    /** The {@link LanguageModel#provider()} of the model. */
    public String provider() {
      return provider;
    }

    /** The {@link LanguageModel#name()} of the model. */
    public String model() {
      return model;
    }

    /** The prompts, exactly as they are sent. */
    public ModelRequest request() {
      return request;
    }
  }

  /** A request is about to be sent. */
  public static final class ModelStarted extends ModelEvent {

    /** Creates the event. */
    public ModelStarted(Step step, String provider, String model, ModelRequest request) {
      super(step, provider, model, request);
    }
  }

  /**
   * The model wrote more of its reply. Only a listener that {@linkplain Listener#wantsText() wants
   * text} gets this. The text is unchecked, and void if its call then fails.
   */
  public static final class ModelText extends ModelEvent {
    private final String text;

    /** Creates the event. */
    public ModelText(ModelStarted started, String text) {
      super(started.step(), started.provider(), started.model(), started.request());
      this.text = text;
    }

    /** What is new since the last such event of this step. */
    public String text() {
      return text;
    }
  }

  /** The model replied, which ends the call. */
  public static final class ModelReplied extends ModelEvent {
    private final ModelReply reply;
    private final Duration duration;

    /** Creates the event. */
    public ModelReplied(ModelStarted started, ModelReply reply, Duration duration) {
      super(started.step(), started.provider(), started.model(), started.request());
      this.reply = reply;
      this.duration = duration;
    }

    /** The whole reply, with its token counts. */
    public ModelReply reply() {
      return reply;
    }

    /** How long it took. */
    public Duration duration() {
      return duration;
    }
  }

  /** The call ended without a reply. */
  public static final class ModelFailed extends ModelEvent {
    private final ModelException failure;
    private final Duration duration;

    /** Creates the event. */
    public ModelFailed(ModelStarted started, ModelException failure, Duration duration) {
      super(started.step(), started.provider(), started.model(), started.request());
      this.failure = failure;
      this.duration = duration;
    }

    /** Why. */
    public ModelException failure() {
      return failure;
    }

    /** How long it took. */
    public Duration duration() {
      return duration;
    }
  }

  /** Texts are about to be embedded, for a question or for the index. */
  public static final class EmbeddingStarted extends Event {
    private final String provider;
    private final String model;
    private final EmbeddingRequest request;

    /** Creates the event. */
    public EmbeddingStarted(Step step, String provider, String model, EmbeddingRequest request) {
      super(step);
      this.provider = provider;
      this.model = model;
      this.request = request;
    }

    /** The {@link EmbeddingModel#provider()} of the model. */
    public String provider() {
      return provider;
    }

    /** The {@link EmbeddingModel#name()} of the model. */
    public String model() {
      return model;
    }

    /** The texts, exactly as they are sent. */
    public EmbeddingRequest request() {
      return request;
    }
  }

  /** A call of an embedding model ended, well or badly. */
  public static final class EmbeddingFinished extends Event {
    private final Duration duration;
    private final @Nullable ModelException failure;

    /** Creates the event. */
    public EmbeddingFinished(
        EmbeddingStarted started, Duration duration, @Nullable ModelException failure) {
      super(started.step());
      this.duration = duration;
      this.failure = failure;
    }

    /** How long it took. */
    public Duration duration() {
      return duration;
    }

    /** Why there are no vectors, if there are none. */
    public Optional<ModelException> failure() {
      return Optional.ofNullable(failure);
    }
  }
}
