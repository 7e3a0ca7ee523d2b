package dev.nl2sql.internal.privacy;

/**
 * Finds a value in a text, in any case and spacing, but not as a part of a longer word or number.
 */
final class WholeWords {
  private WholeWords() {}

  static boolean occurs(String text, String value) {
    for (int at = 0; at + value.length() <= text.length(); at++) {
      if (end(text, at, value) >= 0) {
        return true;
      }
    }
    return false;
  }

  static String replace(String text, String value, String placeholder) {
    StringBuilder replaced = new StringBuilder();
    int from = 0;
    for (int at = 0; at + value.length() <= text.length(); at = Math.max(at + 1, from)) {
      int end = end(text, at, value);
      if (end >= 0) {
        // In Chinese a year may follow a name directly, and would lengthen the placeholder.
        boolean digitFollows = end < text.length() && Character.isDigit(text.charAt(end));
        replaced.append(text, from, at).append(placeholder).append(digitFollows ? " " : "");
        from = end;
      }
    }
    return from == 0 ? text : replaced.append(text, from, text.length()).toString();
  }

  /** Where the value ends if it begins here, and otherwise -1. */
  private static int end(String text, int start, String value) {
    int at = start;
    for (int i = 0; i < value.length(); i++) {
      char wanted = folded(value.charAt(i));
      if (at == text.length() || folded(text.charAt(at++)) != wanted) {
        return -1;
      }
      if (wanted == ' ' && i + 1 < value.length() && folded(value.charAt(i + 1)) != ' ') {
        while (at < text.length() && folded(text.charAt(at)) == ' ') {
          at++;
        }
      }
    }
    return at > start && (!joins(text, start) || followsEscape(text, start)) && !joins(text, at)
        ? at
        : -1;
  }

  private static char folded(char c) {
    if (c == '’') {
      return '\'';
    }
    return Character.isWhitespace(c) || Character.isSpaceChar(c)
        ? ' '
        : Character.toLowerCase(Character.toUpperCase(c));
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
