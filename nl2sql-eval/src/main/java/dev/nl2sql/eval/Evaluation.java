package dev.nl2sql.eval;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.Question;
import dev.nl2sql.User;
import dev.nl2sql.eval.internal.questions.Predictions;
import dev.nl2sql.eval.internal.running.Plan;
import dev.nl2sql.eval.internal.running.Replay;
import dev.nl2sql.eval.internal.running.Runner;
import dev.nl2sql.eval.internal.store.Recording;
import dev.nl2sql.model.LanguageModel;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Asks a set of questions and scores the answers. Like a builder, each setting changes this object
 * and returns it. Not thread-safe.
 *
 * <pre>{@code
 * Evaluation.of(QuestionSet.read(Path.of("questions.csv")))
 *     .configure(builder -> builder.dataSource(dataSource).knowledge(folder))
 *     .run()
 *     .requireAccuracy(0.9);
 * }</pre>
 */
public final class Evaluation {
  private static final int MAX_PARALLELISM = 64;

  private final QuestionSet questions;
  private ScoringRule rule;
  private int maxRows = 100_000;
  private Optional<String> jdbcUrl = Optional.empty();
  private Consumer<Nl2SqlBuilder> settings = builder -> {};
  private UnaryOperator<Question> questionSettings = question -> question;
  private User user = User.anonymous();
  private Clock clock = Clock.system(ZoneId.systemDefault());
  private String label = "";
  private int parallelism = 1;
  private Optional<Supplier<Predictions>> predictions = Optional.empty();
  private Optional<Supplier<Replay>> replay = Optional.empty();
  private boolean loose;
  private Optional<Path> runFile = Optional.empty();
  private Optional<Path> recordingFile = Optional.empty();
  private boolean resume;
  private Observer observer = (outcome, done, total) -> {};

  /**
   * Follows a run. Applications implement this. It is called by one thread at a time, and its
   * exception ends the run.
   */
  @FunctionalInterface
  public interface Observer {
    /** Called once an outcome is saved; {@code done} includes those of a run that was resumed. */
    void onOutcome(Outcome outcome, int done, int total);
  }

  private Evaluation(QuestionSet questions) {
    this.questions = questions;
    this.rule = questions.rule();
  }

  /** Starts an evaluation. */
  public static Evaluation of(QuestionSet questions) {
    return new Evaluation(questions);
  }

  /**
   * Adds settings for the instance that is built for each database. The database that they name
   * serves the questions that name none. Clarifying questions are off unless they turn them on, and
   * the clock is always the evaluation's.
   */
  public Evaluation configure(Consumer<Nl2SqlBuilder> settings) {
    this.settings = this.settings.andThen(settings);
    return this;
  }

  /** Sets what each question is asked with, such as its datasets. Its listener is replaced. */
  public Evaluation configureQuestions(UnaryOperator<Question> settings) {
    this.questionSettings = requireNonNull(settings, "settings");
    return this;
  }

  /**
   * Asks every question at this URL instead of in the set's SQLite files. In it, <code>{db}</code>
   * stands for the name of the question's database.
   */
  public Evaluation jdbcUrl(String url) {
    this.jdbcUrl = Optional.of(url);
    return this;
  }

  /** Sets who asks, and runs the gold SQL; by default the anonymous user. */
  public Evaluation user(User user) {
    this.user = requireNonNull(user, "user");
    return this;
  }

  /** Replaces the {@linkplain QuestionSet#rule() set's rule}. */
  public Evaluation rule(ScoringRule rule) {
    this.rule = requireNonNull(rule, "rule");
    return this;
  }

  /**
   * Sets the most rows that are read to compare a result, 100,000 by default.
   *
   * @throws IllegalArgumentException if {@code rows} is not positive
   */
  public Evaluation maxComparedRows(int rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("The number of rows must be positive: " + rows);
    }
    this.maxRows = rows;
    return this;
  }

  /**
   * Sets the clock, which is read once: every question is asked at that moment. A run that is
   * resumed or replayed keeps the moment of the original.
   */
  public Evaluation clock(Clock clock) {
    this.clock = requireNonNull(clock, "clock");
    return this;
  }

  /** Names the set-up in reports. A run resumes only under the label that it began with. */
  public Evaluation label(String label) {
    this.label = requireNonNull(label, "label");
    return this;
  }

  /**
   * Sets how many questions are asked at once, 1 by default. A replay asks one at a time.
   *
   * @throws IllegalArgumentException unless {@code questions} is from 1 to 64
   */
  public Evaluation parallelism(int questions) {
    if (questions < 1 || questions > MAX_PARALLELISM) {
      throw new IllegalArgumentException(
          "Parallelism must be from 1 to " + MAX_PARALLELISM + ": " + questions);
    }
    this.parallelism = questions;
    return this;
  }

  /**
   * Scores SQL that is already written, and calls no model. It may be JSON Lines or CSV with {@code
   * id} and {@code sql}, or a {@linkplain Run#writeSubmission submission}.
   */
  public Evaluation predictions(Path path) {
    return predictions(path, "");
  }

  /** Scores those predictions of a file whose {@code system} field has this value. */
  public Evaluation predictions(Path path, String system) {
    requireNonNull(path, "path");
    requireNonNull(system, "system");
    this.predictions = Optional.of(() -> Predictions.read(path, system, questions.file()));
    return this;
  }

  /** Saves each outcome as it comes, for {@link Run#read} and {@link #resume}. */
  public Evaluation saveTo(Path file) {
    this.runFile = Optional.of(file);
    return this;
  }

  /**
   * Sets whether to go on with the files of {@link #saveTo} and {@link #recordTo} if they exist;
   * otherwise that is an error. Questions that are new, changed or met an outage are asked.
   */
  public Evaluation resume(boolean resume) {
    this.resume = resume;
    return this;
  }

  /** Saves every prompt and reply of the chat model, for {@link #replay(Path)}. */
  public Evaluation recordTo(Path file) {
    this.recordingFile = Optional.of(file);
    return this;
  }

  /**
   * Takes replies from a recording in place of the instance's model. A question whose prompt has
   * changed is unscored, and its note shows the change.
   */
  public Evaluation replay(Path recording) {
    return replay(recording, false, Optional.empty());
  }

  /** Replays a recording, and asks {@code model} those prompts that are changed or new. */
  public Evaluation replay(Path recording, LanguageModel model) {
    return replay(recording, false, Optional.of(model));
  }

  private Evaluation replay(Path recording, boolean loose, Optional<LanguageModel> model) {
    requireNonNull(recording, "recording");
    this.replay = Optional.of(() -> new Replay(Recording.read(recording), loose, model));
    this.loose = loose;
    return this;
  }

  /**
   * Replays a recording, and gives a changed prompt the reply that its step got before. This tests
   * all that surrounds the model, but not what it would make of the change.
   */
  public Evaluation replayLoosely(Path recording) {
    return replay(recording, true, Optional.empty());
  }

  /** Sets what is told of each outcome, as for showing progress. */
  public Evaluation observer(Observer observer) {
    this.observer = requireNonNull(observer, "observer");
    return this;
  }

  /**
   * Asks the questions.
   *
   * @throws ConfigurationException if a file or an instance cannot be used, or the model or the
   *     database is out of service for five questions in a row; what was saved can be resumed
   * @throws CancellationException if the thread is interrupted
   */
  public Run run() {
    if (predictions.isPresent() && (replay.isPresent() || recordingFile.isPresent() || resume)) {
      throw new ConfigurationException(
          "Predictions are scored without a model, so there is nothing to record, replay or resume.");
    }
    if (loose && recordingFile.isPresent()) {
      throw new ConfigurationException(
          "A loose replay cannot be recorded: old replies would pass for those to the new prompts.");
    }
    if (resume && runFile.isEmpty()) {
      throw new ConfigurationException("To resume a run, name the file that it is saved to.");
    }
    return new Run(
        Runner.run(
            new Plan(
                questions.file(),
                questions.cases(),
                rule,
                maxRows,
                jdbcUrl,
                settings,
                questionSettings,
                user,
                clock,
                label,
                parallelism,
                predictions.map(Supplier::get),
                replay.map(Supplier::get),
                runFile,
                recordingFile,
                resume,
                observer)));
  }
}
