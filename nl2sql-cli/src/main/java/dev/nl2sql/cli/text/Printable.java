package dev.nl2sql.cli.text;

import java.util.Locale;
import java.util.function.IntFunction;

/**
 * Makes text from a database or a model harmless in a terminal. Characters that could move the
 * cursor, start an escape sequence or reorder a line are shown by their codes.
 */
public final class Printable {
  private Printable() {}

  /** Returns the text on one line. */
  public static String line(String text) {
    return replace(text, Printable::escape);
  }

  /** Returns the text with its line breaks and tabs kept. */
  public static String lines(String text) {
    return replace(
        text.replace("\r\n", "\n"),
        c -> c == '\n' || c == '\t' ? Character.toString(c) : escape(c));
  }

  /** Returns one line of JSON with the same meaning and nothing unsafe left unescaped. */
  public static String json(String json) {
    return replace(json, Printable::code);
  }

  private static String replace(String text, IntFunction<String> replacement) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      if (isUnsafe(c)) {
        safe.append(replacement.apply(c));
      } else {
        safe.appendCodePoint(c);
      }
      i += Character.charCount(c);
    }
    return safe.toString();
  }

  private static boolean isUnsafe(int c) {
    boolean separatorOrOverride = c >= 0x2028 && c <= 0x202E;
    boolean isolate = c >= 0x2066 && c <= 0x2069;
    boolean loneSurrogate = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
    return Character.isISOControl(c) || separatorOrOverride || isolate || loneSurrogate;
  }

  private static String escape(int c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> code(c);
    };
  }

  private static String code(int c) {
    return String.format(Locale.ROOT, "\\u%04x", c);
  }
}
