package dev.nl2sql;

import dev.nl2sql.internal.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The last 20 turns of an exchange. Immutable. It holds no rows and grants nothing, so it can be
 * kept anywhere, in a browser too.
 */
public final class Conversation {
  static final int MAX_TURNS = 20;
  private static final Conversation EMPTY = new Conversation(List.of());

  private final List<Turn> turns;

  private Conversation(List<Turn> turns) {
    this.turns = List.copyOf(turns);
  }

  /** Returns the conversation before its first question. */
  public static Conversation empty() {
    return EMPTY;
  }

  /**
   * Reads what {@link #toJson()} wrote.
   *
   * @throws IllegalArgumentException if the text is something else, is from a newer release, or is
   *     longer than any conversation can be
   */
  public static Conversation fromJson(String json) {
    return ConversationJson.read(json);
  }

  /** Returns this conversation as versioned JSON. */
  public String toJson() {
    return ConversationJson.write(this);
  }

  /** Returns this conversation with one more turn, dropping the oldest when it is full. */
  public Conversation plus(Turn turn) {
    List<Turn> kept =
        new ArrayList<>(turns.subList(turns.size() == MAX_TURNS ? 1 : 0, turns.size()));
    kept.add(turn);
    return new Conversation(kept);
  }

  /** The turns, oldest first. */
  public List<Turn> turns() {
    return turns;
  }

  /** The clarifying question that the next message answers, if any. */
  public Optional<Clarification> pendingClarification() {
    return turns.isEmpty() ? Optional.empty() : turns.get(turns.size() - 1).clarification();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Conversation that && turns.equals(that.turns);
  }

  @Override
  public int hashCode() {
    return turns.hashCode();
  }

  @Override
  public String toString() {
    return "Conversation[" + turns.size() + " turns]";
  }

  /**
   * A message and what came of it. Immutable. Questions are cut at 4,000 characters, SQL at 8,000,
   * and a clarification at 8 options of 500.
   */
  public static final class Turn {
    private static final int MAX_SQL = 8_000;
    private static final int MAX_OPTIONS = 8;
    private static final int MAX_OPTION = 500;

    private final String question;
    private final String standalone;
    private final @Nullable String sql;
    private final @Nullable Clarification clarification;

    private Turn(
        String question,
        String standalone,
        @Nullable String sql,
        @Nullable Clarification clarification) {
      this.question = Texts.clip(question, Question.MAX_LENGTH);
      this.standalone = Texts.clip(standalone, Question.MAX_LENGTH);
      this.sql = sql;
      this.clarification = clarification;
    }

    /** Returns a turn that led to neither SQL nor a clarifying question. */
    public static Turn of(String question) {
      return new Turn(question, question, null, null);
    }

    /** Returns this turn with the question rewritten to need no earlier turn. */
    public Turn withStandalone(String standalone) {
      return new Turn(question, standalone, sql, clarification);
    }

    /** Returns this turn with the SQL that answered it, before permissions. */
    public Turn withSql(String sql) {
      return new Turn(question, standalone, Texts.clip(sql, MAX_SQL), clarification);
    }

    /** Returns this turn with the question that was asked back. */
    public Turn withClarification(Clarification asked) {
      List<String> options =
          asked.options().stream().limit(MAX_OPTIONS).map(o -> Texts.clip(o, MAX_OPTION)).toList();
      return new Turn(
          question,
          standalone,
          sql,
          Clarification.of(Texts.clip(asked.question(), MAX_OPTION), options));
    }

    /** The message as it was sent. */
    public String question() {
      return question;
    }

    /** The message rewritten to stand alone, or as it was sent if it was not rewritten. */
    public String standalone() {
      return standalone;
    }

    /** The SQL that answered it. */
    public Optional<String> sql() {
      return Optional.ofNullable(sql);
    }

    /** The question that was asked back. */
    public Optional<Clarification> clarification() {
      return Optional.ofNullable(clarification);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Turn that
          && question.equals(that.question)
          && standalone.equals(that.standalone)
          && Objects.equals(sql, that.sql)
          && Objects.equals(clarification, that.clarification);
    }

    @Override
    public int hashCode() {
      return Objects.hash(question, standalone, sql, clarification);
    }
  }
}
