package dev.nl2sql.semantic.internal.rules.words;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word, a number, a Chinese character or a sign, in lower case and without width variants.
 * Chinese is left as characters: which of them make a word is for the lattice to find out.
 */
public record Token(Kind kind, String text, int start, int end) {
  /** What a token is made of. */
  public enum Kind {
    WORD,
    NUMBER,
    HAN,
    QUOTE,
    SIGN
  }

  private static final String LETTER = "[\\p{L}\\p{M}&&[^\\p{IsHan}]]";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<WORD>(?<="
              + LETTER
              + ")'(?i:s|t|re|d)(?!"
              + LETTER
              + ")|"
              + LETTER
              + "+)"
              + "|(?<NUMBER>(?:(?<![^\\s=<>(])-)?(?:\\d{1,3}(?:,\\d{3}){1,6}(?!\\d)|\\d+)(?:\\.\\d+)?)"
              + "|(?<HAN>\\p{IsHan})"
              + "|(?<QUOTE>['\"“”‘「」《》`])"
              // A hyphen between letters is only a way of spelling a compound.
              + "|(?<SIGN>(?!(?<="
              + LETTER
              + ")-"
              + LETTER
              + ")[^\\s\\p{Z}\\p{Cf}_])");
  private static final Pattern HUMP =
      Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

  /** Splits text. Offsets are those of the text as given. */
  public static List<Token> split(String text) {
    List<Token> tokens = new ArrayList<>();
    Matcher found = TOKEN.matcher(narrowed(text));
    while (found.find()) {
      for (Kind kind : Kind.values()) {
        if (found.start(kind.name()) >= 0) {
          tokens.add(
              new Token(kind, found.group().toLowerCase(Locale.ROOT), found.start(), found.end()));
        }
      }
    }
    return tokens;
  }

  /** Returns an identifier such as {@code unitPrice} or {@code UNIT_PRICE} as plain words. */
  public static String spelledOut(String identifier) {
    return HUMP.matcher(identifier)
        .replaceAll(" ")
        .replace('_', ' ')
        .strip()
        .toLowerCase(Locale.ROOT);
  }

  /** Whether text has a Chinese character. */
  public static boolean hasHan(String text) {
    return text.codePoints()
        .anyMatch(c -> Character.UnicodeScript.of(c) == Character.UnicodeScript.HAN);
  }

  /** Character for character, so that offsets hold. */
  private static String narrowed(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (chars[i] == '’') {
        chars[i] = '\'';
      } else if (chars[i] >= '！' && chars[i] <= '～') {
        chars[i] = Normalizer.normalize(String.valueOf(chars[i]), Normalizer.Form.NFKC).charAt(0);
      }
    }
    return new String(chars);
  }
}
