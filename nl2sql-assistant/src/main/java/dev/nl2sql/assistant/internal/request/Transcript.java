package dev.nl2sql.assistant.internal.request;

import dev.nl2sql.assistant.Route;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/** A conversation in a line for each turn, within a budget of tokens. */
final class Transcript {
  private static final int MAX_MESSAGE = 200;
  private static final int MAX_OUTCOME = 200;
  private static final int BRIEF_MESSAGE = 60;

  private Transcript() {}

  /**
   * The latest turns come with their outcomes, in about two thirds of the budget; earlier ones with
   * their first words; and the earliest are only counted.
   */
  static String of(List<Turn> turns, int budget, boolean showsValues) {
    Deque<String> lines = new ArrayDeque<>();
    int spent = Texts.tokens(omitted(turns.size()));
    boolean full = true;
    for (int i = turns.size() - 1; i >= 0; i--) {
      Turn turn = turns.get(i);
      String line = full(turn, showsValues);
      full &= spent + Texts.tokens(line) <= (lines.isEmpty() ? budget : budget * 2 / 3);
      line = full ? line : start(turn, BRIEF_MESSAGE);
      spent += Texts.tokens(line + "\n");
      if (spent > budget) {
        lines.push(omitted(i + 1));
        break;
      }
      lines.push(line);
    }
    return String.join("\n", lines);
  }

  private static String omitted(int count) {
    return "(" + count + " earlier)";
  }

  private static String full(Turn turn, boolean showsValues) {
    String outcome =
        turn.asked().map(asked -> "asked back: " + asked.question()).orElse(turn.summary());
    // Only the summary of a query is sure to quote nothing that was read from a table.
    boolean safe =
        (showsValues && !turn.confidential()) || (turn.took(Route.QUERY) && turn.asked().isEmpty());
    return start(turn, MAX_MESSAGE)
        + (safe && !outcome.isBlank() ? ": " + brief(outcome, MAX_OUTCOME) : "");
  }

  private static String start(Turn turn, int length) {
    return Json.cell(brief(turn.standalone(), length))
        + " -> "
        + turn.route().map(route -> route.name().toLowerCase(Locale.ROOT)).orElse("unclear");
  }

  private static String brief(String text, int length) {
    return Texts.clipWhole(Texts.oneLine(text), length);
  }
}
