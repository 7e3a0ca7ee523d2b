package dev.nl2sql.assistant.internal.chart;

import static java.util.Objects.requireNonNullElse;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads times and periods, which some engines return as text or as numbers. */
public final class Times {
  private static final Pattern MONTH = Pattern.compile("(\\d{4})(?:[-/](\\d\\d)|年(\\d\\d?)月)");
  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{4})[-/年](\\d\\d?)[-/月](\\d\\d?)日?"
              + "(?:[ T](\\d\\d)(:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)? ?(Z|[-+]\\d\\d(?::?\\d\\d)?)?)?");
  private static final Pattern PACKED = Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)?");
  private static final Pattern PERIOD =
      Pattern.compile("(?:FY)?((?:19|20)\\d\\d)(?:年|(?:[- ]?[QWH]|-|年第?)(\\d\\d?)(?:季度|周)?)?");
  private static final Pattern COUNTED =
      Pattern.compile("Q([1-4])|第?(\\d\\d?)(?:月|季度|周|点|时)|(\\d\\d):(\\d\\d)(?::00)?");

  private Times() {}

  /** A time with no zone is taken as UTC. Returns null for what is not a time. */
  public static @Nullable OffsetDateTime time(Object value) {
    if (value instanceof OffsetDateTime time) {
      return drawable(time.getYear()) ? time : null;
    }
    if (value instanceof LocalDateTime time) {
      return drawable(time.getYear()) ? time.atOffset(ZoneOffset.UTC) : null;
    }
    if (value instanceof LocalDate date) {
      return time(date.atStartOfDay());
    }
    try {
      return value instanceof String text ? parse(text.strip()) : null;
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  /** Drivers give "infinity" as a year that JavaScript's dates cannot hold. */
  private static boolean drawable(int year) {
    return year >= 0 && year <= 9999;
  }

  private static @Nullable OffsetDateTime parse(String text) {
    Matcher month = MONTH.matcher(text);
    if (month.matches()) {
      return time(date(month.group(1), month.group(month.group(2) == null ? 3 : 2), "1"));
    }
    Matcher date = DATE.matcher(text);
    if (!date.matches()) {
      return null;
    }
    String clock =
        requireNonNullElse(date.group(4), "00") + requireNonNullElse(date.group(5), ":00");
    return date(date.group(1), date.group(2), date.group(3))
        .atTime(LocalTime.parse(clock))
        .atOffset(ZoneOffset.of(requireNonNullElse(date.group(6), "Z")));
  }

  /** Reads 202403 or 20240305. */
  static @Nullable OffsetDateTime packed(String text) {
    Matcher parts = PACKED.matcher(text);
    return parts.matches()
        ? time(
            parts.group(1) + "-" + parts.group(2) + "-" + requireNonNullElse(parts.group(3), "01"))
        : null;
  }

  private static LocalDate date(String year, String month, String day) {
    return LocalDate.of(Integer.parseInt(year), Integer.parseInt(month), Integer.parseInt(day));
  }

  /** Returns a number that sorts periods such as 2024-Q1, 3月 or March, or null for other text. */
  static @Nullable Long position(String text) {
    Matcher period = PERIOD.matcher(text);
    if (period.matches()) {
      return number(period.group(1)) * 100 + number(period.group(2));
    }
    Matcher counted = COUNTED.matcher(text);
    if (counted.matches()) {
      return (number(counted.group(1)) + number(counted.group(2)) + number(counted.group(3))) * 100
          + number(counted.group(4));
    }
    for (Month month : Month.values()) {
      if (text.equalsIgnoreCase(month.name())
          || text.equalsIgnoreCase(month.name().substring(0, 3))) {
        return (long) month.getValue();
      }
    }
    return null;
  }

  private static long number(@Nullable String digits) {
    return digits == null ? 0 : Long.parseLong(digits);
  }

  /** Writes times as briefly as still tells them apart. */
  static List<String> labels(List<OffsetDateTime> times) {
    String pattern = "uuuu-MM-dd";
    if (times.stream().anyMatch(time -> time.getSecond() != 0 || time.getNano() != 0)) {
      pattern = "uuuu-MM-dd HH:mm:ss";
    } else if (times.stream().anyMatch(time -> !time.toLocalTime().equals(LocalTime.MIDNIGHT))) {
      pattern = "uuuu-MM-dd HH:mm";
    } else if (times.size() > 1 && times.stream().allMatch(time -> time.getDayOfMonth() == 1)) {
      pattern = "uuuu-MM";
    }
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
    return Axis.distinct(times.stream().map(format::format).toList());
  }
}
