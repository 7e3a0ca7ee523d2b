package dev.nl2sql;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A message, with whatever should differ for it from the instance's settings. Immutable. */
public final class Question {
  /** The most characters in a question. A longer or blank one fails as {@code invalid_question}. */
  public static final int MAX_LENGTH = 4_000;

  // Changed only before the constructor ends, so the final field publishes it safely.
  private final Fields fields;

  private Question(Fields fields) {
    this.fields = fields;
  }

  /** Returns a first question. */
  public static Question of(String text) {
    return new Question(new Fields(requireNonNull(text, "text")));
  }

  /** Returns this question with other words and the same settings. */
  public Question withText(String text) {
    return with(copy -> copy.text = requireNonNull(text, "text"));
  }

  /** Returns this question as a follow-up, or as the answer to a clarifying question. */
  public Question after(Conversation conversation) {
    return with(copy -> copy.conversation = requireNonNull(conversation, "conversation"));
  }

  /** Sets the zone in which "today" is meant. By default it is the zone of the instance's clock. */
  public Question withZone(ZoneId zone) {
    return with(copy -> copy.zone = requireNonNull(zone, "zone"));
  }

  /** Sets the language of replies. By default it is the one that the question is written in. */
  public Question withLanguage(Locale language) {
    return with(copy -> copy.language = requireNonNull(language, "language"));
  }

  /** Replaces the instance's effort. */
  public Question withEffort(Effort effort) {
    return with(copy -> copy.effort = requireNonNull(effort, "effort"));
  }

  /** Replaces the instance's limits. */
  public Question withLimits(Limits limits) {
    return with(copy -> copy.limits = requireNonNull(limits, "limits"));
  }

  /** Replaces the instance's budget. */
  public Question withBudget(Budget budget) {
    return with(copy -> copy.budget = requireNonNull(budget, "budget"));
  }

  /** Sets a listener for this question alone, beside the instance's. */
  public Question withListener(Listener listener) {
    return with(copy -> copy.listener = requireNonNull(listener, "listener"));
  }

  /** Sets an instruction for the model, such as "Amounts in thousands". It enforces nothing. */
  public Question withInstruction(String instruction) {
    return with(copy -> copy.instruction = requireNonNull(instruction, "instruction"));
  }

  /** Sets steps of reasoning for the model to follow when it writes the SQL. */
  public Question withPlan(String plan) {
    return with(copy -> copy.plan = requireNonNull(plan, "plan"));
  }

  /**
   * Limits the question to these datasets and their tables. A name that the user has no dataset for
   * fails as {@code invalid_question}. This steers the answer; only a policy withholds data.
   */
  public Question withDatasets(List<String> names) {
    return with(copy -> copy.datasets = List.copyOf(names));
  }

  /** Has the SQL written anew and any cached SQL forgotten, as for a "try again" button. */
  public Question withFreshSql() {
    return with(copy -> copy.freshSql = true);
  }

  /** The words. */
  public String text() {
    return fields.text;
  }

  /** The earlier turns, which are none for a first question. */
  public Conversation conversation() {
    return fields.conversation;
  }

  /** The question's own zone. */
  public Optional<ZoneId> zone() {
    return Optional.ofNullable(fields.zone);
  }

  /** The question's own reply language. */
  public Optional<Locale> language() {
    return Optional.ofNullable(fields.language);
  }

  /** The question's own effort. */
  public Optional<Effort> effort() {
    return Optional.ofNullable(fields.effort);
  }

  /** The question's own limits. */
  public Optional<Limits> limits() {
    return Optional.ofNullable(fields.limits);
  }

  /** The question's own budget. */
  public Optional<Budget> budget() {
    return Optional.ofNullable(fields.budget);
  }

  /** The question's own listener. */
  public Optional<Listener> listener() {
    return Optional.ofNullable(fields.listener);
  }

  /** The extra instruction, or empty. */
  public String instruction() {
    return fields.instruction;
  }

  /** The plan, or empty. */
  public String plan() {
    return fields.plan;
  }

  /** The datasets that the question is limited to; empty if it is not limited. */
  public List<String> datasets() {
    return fields.datasets;
  }

  /** Whether cached SQL is not to be used. */
  public boolean wantsFreshSql() {
    return fields.freshSql;
  }

  @Override
  public String toString() {
    return fields.text;
  }

  private Question with(Consumer<Fields> change) {
    Fields copy = new Fields(fields.text);
    copy.conversation = fields.conversation;
    copy.zone = fields.zone;
    copy.language = fields.language;
    copy.effort = fields.effort;
    copy.limits = fields.limits;
    copy.budget = fields.budget;
    copy.listener = fields.listener;
    copy.instruction = fields.instruction;
    copy.plan = fields.plan;
    copy.datasets = fields.datasets;
    copy.freshSql = fields.freshSql;
    change.accept(copy);
    return new Question(copy);
  }

  private static final class Fields {
    String text;
    Conversation conversation = Conversation.empty();
    @Nullable ZoneId zone;
    @Nullable Locale language;
    @Nullable Effort effort;
    @Nullable Limits limits;
    @Nullable Budget budget;
    @Nullable Listener listener;
    String instruction = "";
    String plan = "";
    List<String> datasets = List.of();
    boolean freshSql;

    Fields(String text) {
      this.text = text;
    }
  }
}
