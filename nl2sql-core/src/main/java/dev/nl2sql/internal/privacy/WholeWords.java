package dev.nl2sql.internal.privacy;

/** Finds a value in a text, in any case, but not as a part of a longer word or number. */
final class WholeWords {
  private WholeWords() {}

  static boolean occurs(String text, String value) {
    return next(text, value, 0) >= 0;
  }

  static String replace(String text, String value, String replacement) {
    StringBuilder replaced = new StringBuilder();
    int from = 0;
    for (int at = next(text, value, 0); at >= 0; at = next(text, value, from)) {
      replaced.append(text, from, at).append(replacement);
      from = at + value.length();
    }
    return from == 0 ? text : replaced.append(text, from, text.length()).toString();
  }

  private static int next(String text, String value, int from) {
    for (int at = from; !value.isEmpty() && at + value.length() <= text.length(); at++) {
      if (text.regionMatches(true, at, value, 0, value.length())
          && (!joins(text, at) || followsEscape(text, at))
          && !joins(text, at + value.length())) {
        return at;
      }
    }
    return -1;
  }

  /** The n of a line break that is shown as an escape belongs to no word. */
  private static boolean followsEscape(String text, int at) {
    return at >= 2 && text.charAt(at - 2) == '\\';
  }

  private static boolean joins(String text, int at) {
    return at > 0
        && at < text.length()
        && isWordPart(text.charAt(at - 1))
        && isWordPart(text.charAt(at));
  }

  /** Chinese is written without spaces, so any of its characters may begin or end a value. */
  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) && !Character.isIdeographic(c);
  }
}
