package dev.nl2sql.internal.text;

import java.time.Period;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time, in words. */
public final class Periods {
  private static final Pattern ISO =
      Pattern.compile("p(?=\\d)(\\d{1,5}y)?(\\d{1,5}m)?(\\d{1,5}w)?(\\d{1,5}d)?");
  private static final Pattern WORDS =
      Pattern.compile("(\\d{1,5})\\s*(d|days?|天|日|w|weeks?|周|months?|个月|月|y|years?|年)");

  private Periods() {}

  /** Reads "90 days", "13个月" or "P2Y". */
  public static Optional<Period> parse(String written) {
    String text = Texts.folded(written).strip();
    if (ISO.matcher(text).matches()) {
      return Optional.of(Period.parse(text.toUpperCase(Locale.ROOT)));
    }
    Matcher words = WORDS.matcher(text);
    if (!words.matches()) {
      return Optional.empty();
    }
    int count = Integer.parseInt(words.group(1));
    return Optional.of(
        switch (words.group(2).charAt(0)) {
          case 'd', '天', '日' -> Period.ofDays(count);
          case 'w', '周' -> Period.ofWeeks(count);
          case 'y', '年' -> Period.ofYears(count);
          default -> Period.ofMonths(count);
        });
  }

  /** Writes "1 year 2 months". */
  public static String inWords(Period period) {
    StringJoiner words = new StringJoiner(" ");
    add(words, period.getYears(), "year");
    add(words, period.getMonths(), "month");
    add(words, period.getDays(), "day");
    return words.toString();
  }

  private static void add(StringJoiner words, int count, String unit) {
    if (count > 0) {
      words.add(count + " " + unit + (count == 1 ? "" : "s"));
    }
  }
}
