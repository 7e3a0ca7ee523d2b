package dev.nl2sql.cli.sheet;

import dev.nl2sql.cli.sheet.Conventions.DateOrder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cell cut into its date, which is still text, its time of day and its offset. */
record TimeText(String date, LocalTime time, @Nullable ZoneOffset offset) {
  private static final int MAX_LENGTH = 64;
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?<date>.*?[\\d日号])(?:t|,? +(?:at )?|_|(?<=日))(?<half>[上下]午)? ?(?<hour>\\d\\d?)"
              + "[:时](?:(?<minute>\\d\\d)分?(?::?(?<second>\\d\\d)秒?(?:[.,](?<fraction>\\d{1,9}))?)?)?"
              + " ?(?<meridiem>[ap]\\.?m\\.?)? ?(?<utc>z|utc|gmt)?(?<offset>[-+]\\d\\d?(?::?\\d\\d)?)?");
  private static final Pattern HOUR_ALONE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[t ]\\d\\d");

  /** Whether the cell is a date or a time in some order of day and month. Bare numbers are not. */
  static boolean isTime(String cell) {
    TimeText text = of(cell);
    return text != null && Stream.of(DateOrder.values()).anyMatch(order -> text.in(order) != null);
  }

  static @Nullable TimeText of(String cell) {
    if (cell.length() > MAX_LENGTH) {
      return null;
    }
    String text = Cells.plain(cell).toLowerCase(Locale.ROOT);
    Matcher clock = CLOCK.matcher(HOUR_ALONE.matcher(text).matches() ? text + ":00" : text);
    if (!clock.matches()) {
      return new TimeText(text, LocalTime.MIDNIGHT, null);
    }
    try {
      return new TimeText(clock.group("date"), time(clock), offset(clock));
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** The local time, or null if this is no date in that order. */
  @Nullable LocalDateTime in(DateOrder order) {
    LocalDate day = DateText.parse(date, order);
    return day == null ? null : day.atTime(time);
  }

  private static LocalTime time(Matcher clock) {
    int hour = number(clock.group("hour"));
    String half = clock.group("meridiem") != null ? clock.group("meridiem") : clock.group("half");
    if (half != null && hour <= 12) {
      hour = hour % 12 + (half.startsWith("p") || half.startsWith("下") ? 12 : 0);
    }
    String fraction = clock.group("fraction");
    return LocalTime.of(
        hour,
        number(clock.group("minute")),
        number(clock.group("second")),
        fraction == null ? 0 : number((fraction + "00000000").substring(0, 9)));
  }

  private static @Nullable ZoneOffset offset(Matcher clock) {
    if (clock.group("offset") != null) {
      return ZoneOffset.of(clock.group("offset").replaceFirst("^(.)(\\d:)", "$10$2"));
    }
    return clock.group("utc") == null ? null : ZoneOffset.UTC;
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
