package dev.nl2sql.internal.text;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Measures and shortens text that goes into prompts. */
public final class Texts {
  /** Ends a description that a model wrote and nobody has reviewed. */
  public static final String UNREVIEWED = "(unreviewed draft)";

  private static final Pattern BREAKS = Pattern.compile("[\\s\\p{Cc}\\u2028\\u2029]+");

  private Texts() {}

  /** Cuts {@code text} to at most {@code length} characters, marking the cut. */
  public static String clip(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int end = Character.isHighSurrogate(text.charAt(length - 2)) ? length - 2 : length - 1;
    return text.substring(0, end) + "…";
  }

  /**
   * Like {@link #clip}, but before the last word or number: masking would not recognise half of a
   * sensitive value.
   */
  public static String clipWhole(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    int end = length - 1;
    while (end > 0 && isOfAsciiWord(text.charAt(end - 1))) {
      end--;
    }
    while (end > 0 && isOfNumber(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(0, end) + "…";
  }

  private static boolean isOfAsciiWord(char c) {
    return (c > ' ' && c <= '~') || Character.isSurrogate(c);
  }

  private static boolean isOfNumber(char c) {
    return Character.isDigit(c) || " ()+-".indexOf(c) >= 0;
  }

  /** Returns text in lower case and one Unicode form, in which full-width letters are plain. */
  public static String folded(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }

  /** Joins the lines, so that the text cannot break out of a comment or a list item. */
  public static String oneLine(String text) {
    return (isOneLine(text) ? text : BREAKS.matcher(text).replaceAll(" ")).strip();
  }

  /** Nearly every name and type in a schema is, and this is far cheaper than the pattern. */
  private static boolean isOneLine(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean secondSpace = c == ' ' && i > 0 && text.charAt(i - 1) == ' ';
      if (secondSpace || Character.isISOControl(c) || c == '\u2028' || c == '\u2029') {
        return false;
      }
    }
    return true;
  }

  /** Estimates tokens on the high side: one for three ASCII characters, one for any other. */
  public static int tokens(String text) {
    int thirds = 0;
    for (int i = 0; i < text.length(); i++) {
      thirds += text.charAt(i) < 128 ? 1 : 3;
    }
    return (thirds + 2) / 3;
  }
}
