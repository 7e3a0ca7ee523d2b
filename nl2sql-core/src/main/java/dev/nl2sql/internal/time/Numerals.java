package dev.nl2sql.internal.time;

import java.util.List;

/** Reads the small numbers of periods, in digits, English or Chinese. */
public final class Numerals {
  private static final List<String> ENGLISH =
      List.of(
          "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen"
              .split(" "));
  private static final String CHINESE = "零一二三四五六七八九";

  /** Matches what {@link #parse} reads. */
  public static final String PATTERN =
      "(?:\\d{1,4}|(?:"
          + String.join("|", ENGLISH)
          + "|thirty|sixty|ninety|an?)\\b|[一二两三四五六七八九十]{1,3})";

  private Numerals() {}

  /** Reads what {@link #PATTERN} matches. */
  public static int parse(String numeral) {
    if (Character.isDigit(numeral.charAt(0))) {
      return Integer.parseInt(numeral);
    }
    return switch (numeral) {
      case "a", "an" -> 1;
      case "thirty" -> 30;
      case "sixty" -> 60;
      case "ninety" -> 90;
      default -> ENGLISH.contains(numeral) ? ENGLISH.indexOf(numeral) : chinese(numeral);
    };
  }

  private static int chinese(String numeral) {
    int tens = 0;
    int units = 0;
    for (int i = 0; i < numeral.length(); i++) {
      char digit = numeral.charAt(i);
      if (digit == '十') {
        tens = Math.max(1, units);
        units = 0;
      } else {
        units = digit == '两' ? 2 : CHINESE.indexOf(digit);
      }
    }
    return 10 * tens + units;
  }
}
