package dev.nl2sql.assistant.internal.request;

import dev.nl2sql.Conversation;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.internal.text.Languages;
import dev.nl2sql.internal.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a dialogue holds. All of it is untrusted.
 *
 * @param turns oldest first
 * @param paused the state of an agent that waits for an answer, which only the agent can read
 */
public record History(List<Turn> turns, Optional<String> paused) {
  /** The most characters of a paused agent's state. */
  public static final int MAX_PAUSED = 200_000;

  static final int MAX_TURNS = 40;

  /** What earlier turns may add to a prompt for SQL. */
  private static final int QUERY_TOKENS = 2_000;

  /** Keeps the last turns. */
  public History {
    turns = List.copyOf(turns.subList(Math.max(0, turns.size() - MAX_TURNS), turns.size()));
  }

  /** Returns the history before the first message. */
  public static History empty() {
    return new History(List.of(), Optional.empty());
  }

  /** Returns this history with one more turn, after which an agent may wait. */
  public History plus(Turn turn, Optional<String> state) {
    return new History(Stream.concat(turns.stream(), Stream.of(turn)).toList(), state);
  }

  /** Returns this history with no agent waiting. */
  public History unpaused() {
    return new History(turns, Optional.empty());
  }

  /** Returns this history before its latest turn. */
  public History withoutLast() {
    return new History(turns.subList(0, Math.max(0, turns.size() - 1)), Optional.empty());
  }

  /** The latest turn. */
  public Optional<Turn> last() {
    return turns.stream().reduce((earlier, later) -> later);
  }

  /** A message with no letters, such as "2", goes on in the language of the one before. */
  public Locale languageOf(Question question) {
    Conversation all = Conversation.empty();
    for (Turn turn : turns) {
      all = all.plus(Conversation.Turn.of(turn.message()));
    }
    return Languages.of(question.after(all));
  }

  /** The latest turn that SQL answered. */
  public Optional<Turn> lastQuery() {
    return turns.stream().filter(turn -> turn.sql().isPresent()).reduce((earlier, later) -> later);
  }

  /**
   * All that SQL generation sees: the latest questions about the data that fit its budget, with
   * their rewrites and their SQL.
   */
  public Conversation conversation() {
    Deque<Conversation.Turn> kept = new ArrayDeque<>();
    int tokens = 0;
    for (int i = turns.size() - 1; i >= 0; i--) {
      Turn turn = turns.get(i);
      if (!turn.took(Route.QUERY) && !turn.took(Route.ANALYSIS)) {
        continue;
      }
      tokens += Texts.tokens(turn.message() + turn.standalone() + turn.sql().orElse(""));
      if (tokens > QUERY_TOKENS && !kept.isEmpty()) {
        break;
      }
      Conversation.Turn known =
          Conversation.Turn.of(turn.message()).withStandalone(turn.standalone());
      known = turn.sql().map(known::withSql).orElse(known);
      // A question back stays open only until the talk turns to something else.
      boolean open =
          turn.took(Route.QUERY) && (i == turns.size() - 1 || turns.get(i + 1).took(Route.QUERY));
      kept.push(turn.asked().filter(asked -> open).map(known::withClarification).orElse(known));
    }
    Conversation conversation = Conversation.empty();
    for (Conversation.Turn turn : kept) {
      conversation = conversation.plus(turn);
    }
    return conversation;
  }
}
