package dev.nl2sql.assistant.internal.request;

import dev.nl2sql.Answer;
import dev.nl2sql.Clarification;
import dev.nl2sql.Conversation;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.assistant.ReplyProgress;
import dev.nl2sql.assistant.ReplyStep;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.internal.scope.Scope;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** All that the handlers of one message get. Thread-safe. */
public final class Request {

  private final Scope session;
  private final Question question;
  private final History history;
  private final Progress progress;

  /** What the request and its copies have done so far. */
  private static final class Progress {
    final boolean announced;
    final List<ReplyStep> steps = new CopyOnWriteArrayList<>();
    volatile @Nullable String paused;
    volatile @Nullable String standalone;
    volatile boolean quotesConfidential;

    Progress(boolean announced) {
      this.announced = announced;
    }
  }

  /** Creates the request of a question that has its language set. */
  public Request(Scope session, Question question, History history) {
    this(session, question, history, new Progress(true));
  }

  private Request(Scope session, Question question, History history, Progress progress) {
    this.session = session;
    this.question = question;
    this.history = history;
    this.progress = progress;
  }

  /** Returns this request with other words. Budget and progress are shared with it. */
  public Request withText(String text) {
    return new Request(session, question.withText(text), history, progress);
  }

  /** Returns this request after other turns. Budget and progress are shared with it. */
  public Request after(History other) {
    return new Request(session, question, other, progress);
  }

  /** Returns this request with steps of its own, for work that is reported as one step. */
  public Request nested() {
    return new Request(session, question, history, new Progress(false));
  }

  /** The only way to data and models. Every call spends the message's one budget. */
  public Scope session() {
    return session;
  }

  /** The message. */
  public String text() {
    return question.text();
  }

  /** The message with the asker's settings, after the earlier questions and their SQL. */
  public Question question() {
    return question.after(conversation());
  }

  /** The language to reply in. */
  public Locale language() {
    return question.language().orElse(Locale.ENGLISH);
  }

  /** When the message came, by the instance's clock, in the asker's zone. */
  public ZonedDateTime now() {
    return session.now();
  }

  /** The earlier turns. They are untrusted, and never belong in a system prompt. */
  public History history() {
    return history;
  }

  /**
   * The conversation in a line for each turn and at most about {@code tokens}, fit for a user
   * message to the model at any level of privacy. Empty for a first message.
   */
  public String transcript(int tokens) {
    return Transcript.of(history.turns(), tokens, session.showsValues());
  }

  /** The earlier questions, their rewrites and their SQL. */
  public Conversation conversation() {
    return history.conversation();
  }

  /** The SQL of the latest query. It is untrusted, so it may only be given to the session. */
  public Optional<String> lastSql() {
    return history.lastQuery().flatMap(Turn::sql);
  }

  /** The state of the agent that this message resumes. It is untrusted. */
  public Optional<String> pausedState() {
    return history.paused();
  }

  /**
   * Has the dialogue carry an agent's state, if the reply needs input.
   *
   * @throws IllegalArgumentException if it is longer than {@link History#MAX_PAUSED}
   */
  public void pause(String state) {
    if (state.length() > History.MAX_PAUSED) {
      throw new IllegalArgumentException(
          "A paused state may have " + History.MAX_PAUSED + " characters, not " + state.length());
    }
    progress.paused = state;
  }

  /** The state that was given to {@link #pause}. */
  public Optional<String> newPausedState() {
    return Optional.ofNullable(progress.paused);
  }

  /** Has the dialogue remember the message in words that need no earlier turn. */
  public void understoodAs(String standalone) {
    progress.standalone = standalone;
  }

  /** The words that were given to {@link #understoodAs}. */
  public Optional<String> standalone() {
    return Optional.ofNullable(progress.standalone);
  }

  /** Returns the start of an earlier reply for this one to quote, which then is as confidential. */
  public String quote(Turn turn) {
    if (turn.confidential()) {
      progress.quotesConfidential = true;
    }
    return turn.asked().map(Clarification::question).orElse(turn.summary());
  }

  /** Whether {@link #quote} gave out what no model may see. */
  public boolean quotesConfidentialTurn() {
    return progress.quotesConfidential;
  }

  /** Tells the application's listeners of a step that has finished. The reply must list it too. */
  public void report(ReplyStep step) {
    progress.steps.add(step);
    if (progress.announced) {
      session.announce(within -> new ReplyProgress(within, step));
    }
  }

  /** The steps that were reported. */
  public List<ReplyStep> reported() {
    return List.copyOf(progress.steps);
  }

  /** Starts the reply that a problem ends in: refused or failed, in the asker's language. */
  public Reply.Builder failed(Route route, Problem problem) {
    boolean refused =
        problem.code().equals(ProblemCode.ACCESS_DENIED)
            || problem.code().equals(ProblemCode.UNANSWERABLE);
    Problem worded = worded(problem);
    return Reply.builder(route, refused ? Reply.Status.REFUSED : Reply.Status.FAILED)
        .problem(worded)
        .text(worded.message());
  }

  /** Returns a problem whose standard message is in the asker's language. */
  public Problem worded(Problem problem) {
    return Answer.builder(Answer.Status.FAILED)
        .language(language())
        .problem(problem)
        .build()
        .problem()
        .orElseThrow();
  }
}
