package dev.nl2sql.assistant;

import dev.nl2sql.Clarification;
import dev.nl2sql.assistant.internal.request.History;
import dev.nl2sql.assistant.internal.request.HistoryJson;
import dev.nl2sql.assistant.internal.request.Turn;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A conversation with the {@link Assistant}: its last 40 messages, each with its route, its SQL and
 * a line on what came of it, and the state of an agent that waits for an answer. Immutable.
 *
 * <p>It holds no rows and grants nothing, so it can be kept anywhere, in a browser too: whatever it
 * leads to is done anew with the permissions of whoever sends it. It does quote its user's messages
 * and conclusions, so show it to nobody else.
 */
public final class Dialogue {
  private static final Dialogue EMPTY = new Dialogue(History.empty());

  private final History history;

  Dialogue(History history) {
    this.history = history;
  }

  /** Returns the dialogue before its first message. */
  public static Dialogue empty() {
    return EMPTY;
  }

  /**
   * Reads what {@link #toJson()} wrote.
   *
   * @throws IllegalArgumentException if the text is something else, is from a newer release, or has
   *     a part that is longer than any dialogue's can be
   */
  public static Dialogue fromJson(String json) {
    return new Dialogue(HistoryJson.read(json));
  }

  /** Returns this dialogue as versioned JSON. */
  public String toJson() {
    return HistoryJson.write(history);
  }

  /** The messages that it remembers, oldest first. */
  public List<String> messages() {
    return history.turns().stream().map(Turn::message).toList();
  }

  /** The question that the next message answers, if any. */
  public Optional<Clarification> pendingClarification() {
    return history.last().flatMap(Turn::asked);
  }

  /** Whether an agent waits for the next message. */
  public boolean isPaused() {
    return history.paused().isPresent();
  }

  History history() {
    return history;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Dialogue that && history.equals(that.history);
  }

  @Override
  public int hashCode() {
    return history.hashCode();
  }

  @Override
  public String toString() {
    return "Dialogue[" + history.turns().size() + " messages" + (isPaused() ? ", paused]" : "]");
  }
}
