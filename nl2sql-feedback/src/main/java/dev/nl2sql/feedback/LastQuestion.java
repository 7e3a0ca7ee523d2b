package dev.nl2sql.feedback;

import dev.nl2sql.Conversation;
import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.Question;
import dev.nl2sql.internal.text.Texts;
import java.util.List;
import java.util.regex.Pattern;

/** A conversation's last question, in words that can teach without the conversation. */
final class LastQuestion {
  private static final Pattern FOLLOW_UP =
      Pattern.compile(
          "(?i)\\s*(?:(?:and|but|now|then|only|just|by|what about|how about)\\b|那|只看|只要|仅看|再|换成|改成|改为)");

  private LastQuestion() {}

  static String of(Conversation conversation) {
    List<Turn> turns = conversation.turns();
    if (turns.isEmpty()) {
      return "";
    }
    int first = turns.size() - 1;
    String text = turns.get(first).standalone();
    while (first > 0 && leansOn(turns.get(first), turns.get(first - 1))) {
      first--;
      text = turns.get(first).standalone() + " " + text;
    }
    return Texts.clip(Texts.oneLine(text), Question.MAX_LENGTH);
  }

  private static boolean leansOn(Turn turn, Turn before) {
    boolean rewritten = !turn.standalone().equals(turn.question());
    return !rewritten
        && (before.clarification().isPresent() || FOLLOW_UP.matcher(turn.question()).lookingAt());
  }
}
