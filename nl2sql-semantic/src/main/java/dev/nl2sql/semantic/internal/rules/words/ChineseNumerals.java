package dev.nl2sql.semantic.internal.rules.words;

import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Reads numbers below ten thousand that are written in Chinese characters. */
public final class ChineseNumerals {
  private static final String DIGITS = "零一二三四五六七八九";
  private static final Pattern YEAR = Pattern.compile("[一二][零一二三四五六七八九]{3}");

  /** 一百五 (150) and 三四 ("three or four") are left out: a last digit follows 十 or 零. */
  private static final Pattern NUMBER =
      Pattern.compile("(D千)?(D百)?(零?D?十D?|零D)?|D|零".replace("D", "[一二三四五六七八九]"));

  private ChineseNumerals() {}

  /** Whether a character can be part of a numeral. */
  public static boolean isNumeral(String character) {
    return character.length() == 1 && (DIGITS + "两〇十百千").contains(character);
  }

  /** Returns the value of text that is one whole numeral. */
  public static OptionalLong parse(String written) {
    String text = written.replace('两', '二').replace('〇', '零');
    long total = 0;
    if (YEAR.matcher(text).matches()) {
      for (int i = 0; i < text.length(); i++) {
        total = 10 * total + DIGITS.indexOf(text.charAt(i));
      }
      return OptionalLong.of(total);
    }
    if (text.isEmpty() || !NUMBER.matcher(text).matches()) {
      return OptionalLong.empty();
    }
    long digit = 0;
    for (int i = 0; i < text.length(); i++) {
      int power = "十百千".indexOf(text.charAt(i));
      if (power < 0) {
        digit = DIGITS.indexOf(text.charAt(i));
      } else {
        total += Math.max(digit, 1) * Math.round(Math.pow(10, power + 1));
        digit = 0;
      }
    }
    return OptionalLong.of(total + digit);
  }
}
