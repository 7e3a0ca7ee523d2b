package dev.nl2sql.lucene.internal.text;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;

/**
 * A word, a number or one Chinese character, and where it stands in its text.
 *
 * @param text in lower case, without accents or full-width forms
 */
public record Token(String text, Kind kind, int start, int end) {
  /** What a token is made of. */
  public enum Kind {
    WORD,
    NUMBER,
    HAN,
    /** Punctuation and spaces, which make no token. */
    NONE
  }

  /** Splits at everything but letters and digits, and between the two. */
  public static List<Token> split(String text) {
    return split(text, false);
  }

  private static List<Token> split(String text, boolean humps) {
    List<Token> tokens = new ArrayList<>();
    Kind open = Kind.NONE;
    int start = 0;
    for (int i = 0; i < text.length(); ) {
      int letter = text.codePointAt(i);
      Kind kind = kindOf(letter, open);
      if (kind != open || kind == Kind.HAN || (humps && i > start && startsHump(text, i))) {
        if (open != Kind.NONE) {
          tokens.add(new Token(fold(text.substring(start, i)), open, start, i));
        }
        open = kind;
        start = i;
      }
      i += Character.charCount(letter);
    }
    if (open != Kind.NONE) {
      tokens.add(new Token(fold(text.substring(start)), open, start, text.length()));
    }
    return tokens;
  }

  /** Splits as {@link #split} does, and also inside {@code camelCase} and {@code HTTPStatus}. */
  public static List<Token> splitHumps(String text) {
    return split(text, true);
  }

  /** Returns {@code text} in lower case, without accents or full-width forms. */
  public static String fold(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        char[] input = Normalizer.normalize(text, Normalizer.Form.NFKC).toCharArray();
        char[] output = new char[4 * input.length];
        int length = ASCIIFoldingFilter.foldToASCII(input, 0, output, 0, input.length);
        return new String(output, 0, length).toLowerCase(Locale.ROOT);
      }
    }
    return text.toLowerCase(Locale.ROOT);
  }

  private static Kind kindOf(int letter, Kind before) {
    if (Character.isDigit(letter)) {
      return Kind.NUMBER;
    }
    if (Character.isLetter(letter)) {
      return Character.isIdeographic(letter) ? Kind.HAN : Kind.WORD;
    }
    boolean accent = before == Kind.WORD && Character.getType(letter) == Character.NON_SPACING_MARK;
    return accent ? Kind.WORD : Kind.NONE;
  }

  private static boolean startsHump(String text, int i) {
    if (!Character.isUpperCase(text.charAt(i))) {
      return false;
    }
    // Two small letters must follow a run of capitals, or "IDs" would become "I" and "Ds".
    return Character.isLowerCase(text.charAt(i - 1))
        || (i + 2 < text.length()
            && Character.isLowerCase(text.charAt(i + 1))
            && Character.isLowerCase(text.charAt(i + 2)));
  }
}
