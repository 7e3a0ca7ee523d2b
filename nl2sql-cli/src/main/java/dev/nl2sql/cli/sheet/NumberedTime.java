package dev.nl2sql.cli.sheet;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** The ways of writing a time as a bare number, the likelier of two that overlap first. */
enum NumberedTime {
  YEAR("years", 1800, 2200),
  MONTH("years and months", 1900_01, 2100_01),
  WEEK("years and ISO weeks", 1900_01, 2100_01),
  DAY("years, months and days", 1900_01_01, 2100_01_01),
  HOUR("dates and hours", 1990_01_01_00d, 2100_01_01_00d),
  MINUTE("dates and times", 1990_01_01_00_00d, 2100_01_01_00_00d),
  SECOND("dates and times", 1990_01_01_00_00_00d, 2100_01_01_00_00_00d),
  SERIAL("spreadsheet dates, which count days from 1900", 20_000, 80_000),
  EPOCH_SECONDS("seconds since 1970, in UTC", 1e8, 4.2e9),
  EPOCH_MILLIS("milliseconds since 1970, in UTC", 1e11, 4.2e12),
  EPOCH_MICROS("microseconds since 1970, in UTC", 1e14, 4.2e15),
  EPOCH_NANOS("nanoseconds since 1970, in UTC", 1e17, 4.2e18);

  private static final LocalDate SERIAL_ZERO = LocalDate.of(1899, 12, 30);

  final String description;
  private final double from;
  private final double to;

  NumberedTime(String description, double from, double to) {
    this.description = description;
    this.from = from;
    this.to = to;
  }

  /** The time that the number stands for, or null if it cannot be one of this kind. */
  @Nullable LocalDateTime read(double number) {
    long whole = (long) number;
    if (!(number >= from && number < to) || (whole != number && compareTo(SERIAL) < 0)) {
      return null;
    }
    try {
      return switch (this) {
        case YEAR -> packed(whole * 1_00_00_00_00_00L + 1_01_00_00_00L);
        case MONTH -> packed(whole * 1_00_00_00_00L + 1_00_00_00L);
        case WEEK -> DateText.week((int) (whole / 100), (int) (whole % 100)).atStartOfDay();
        case DAY -> packed(whole * 1_00_00_00L);
        case HOUR -> packed(whole * 1_00_00L);
        case MINUTE -> packed(whole * 100);
        case SECOND -> packed(whole);
        case SERIAL -> SERIAL_ZERO.atStartOfDay().plusSeconds(Math.round(number * 86_400));
        case EPOCH_SECONDS -> sinceEpoch(number * 1e3);
        case EPOCH_MILLIS -> sinceEpoch(number);
        case EPOCH_MICROS -> sinceEpoch(number / 1e3);
        case EPOCH_NANOS -> sinceEpoch(number / 1e6);
      };
    } catch (DateTimeException e) {
      return null;
    }
  }

  boolean isUtc() {
    return compareTo(EPOCH_SECONDS) >= 0;
  }

  /** Reads the digits of yyyyMMddHHmmss. */
  private static LocalDateTime packed(long digits) {
    int date = (int) (digits / 1_000_000);
    int time = (int) (digits % 1_000_000);
    return LocalDateTime.of(
        date / 10_000, date / 100 % 100, date % 100, time / 10_000, time / 100 % 100, time % 100);
  }

  private static LocalDateTime sinceEpoch(double millis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(Math.round(millis)), ZoneOffset.UTC);
  }
}
