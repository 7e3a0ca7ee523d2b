package dev.nl2sql.internal.text;

import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.Question;
import java.util.List;
import java.util.Locale;

/** Tells in which language to reply. */
public final class Languages {
  private Languages() {}

  /** A message with no letters, such as "2024", goes on in the language of the one before. */
  public static Locale of(Question question) {
    String text = question.text();
    List<Turn> turns = question.conversation().turns();
    for (int i = turns.size() - 1;
        i >= 0 && text.codePoints().noneMatch(Character::isLetter);
        i--) {
      text = turns.get(i).question();
    }
    return question.language().orElse(isChinese(text) ? Locale.CHINESE : Locale.ENGLISH);
  }

  /** An English question may name a Chinese value, and a Chinese one an English column. */
  private static boolean isChinese(String text) {
    int characters = 0;
    int words = 0;
    boolean inWord = false;
    for (int c : text.codePoints().toArray()) {
      boolean han = c > 0x2E7F && Character.UnicodeScript.of(c) == Character.UnicodeScript.HAN;
      boolean letter = !han && (Character.isLetter(c) || c == '_');
      characters += han ? 1 : 0;
      words += letter && !inWord ? 1 : 0;
      inWord = letter;
    }
    return characters > 0 && characters >= words;
  }
}
