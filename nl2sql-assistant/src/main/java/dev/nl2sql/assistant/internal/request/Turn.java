package dev.nl2sql.assistant.internal.request;

import dev.nl2sql.Clarification;
import dev.nl2sql.Question;
import dev.nl2sql.assistant.Route;
import dev.nl2sql.internal.text.Texts;
import java.util.Optional;

/**
 * A message and what came of it. Every text is untrusted, and is cut to its limit.
 *
 * @param route absent if the router asked back
 * @param standalone the message rewritten to need no earlier turn, or else the message
 * @param summary for a query the shape of its result, and otherwise the start of the reply, which
 *     may quote data
 * @param asked the question that was asked back
 * @param confidential whether the summary or that question may quote what no model may see
 */
public record Turn(
    String message,
    Optional<Route> route,
    String standalone,
    Optional<String> sql,
    String summary,
    Optional<Clarification> asked,
    boolean confidential) {
  static final int MAX_SQL = 8_000;
  static final int MAX_SUMMARY = 400;
  static final int MAX_OPTIONS = 8;
  static final int MAX_OPTION = 500;
  static final int MAX_ASKED = 2_000;

  /** Cuts the texts. Half a query would mislead, so SQL that is too long is forgotten. */
  public Turn {
    message = Texts.clip(message, Question.MAX_LENGTH);
    standalone = Texts.clip(standalone, Question.MAX_LENGTH);
    sql = sql.filter(text -> text.length() <= MAX_SQL);
    summary = Texts.clipWhole(summary, MAX_SUMMARY);
    asked = asked.map(Turn::clipped);
  }

  /** Whether the message took this route. */
  public boolean took(Route taken) {
    return route.equals(Optional.of(taken));
  }

  /** Whether it was a query that left no SQL to build on. */
  public boolean isFruitless() {
    return took(Route.QUERY) && sql.isEmpty();
  }

  private static Clarification clipped(Clarification asked) {
    return Clarification.of(
        Texts.clip(asked.question(), MAX_ASKED),
        asked.options().stream()
            .limit(MAX_OPTIONS)
            .map(option -> Texts.clip(option, MAX_OPTION))
            .toList());
  }
}
