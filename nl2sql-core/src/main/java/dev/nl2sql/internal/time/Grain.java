package dev.nl2sql.internal.time;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.TemporalUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A unit of the calendar. Weeks start on Monday. */
public enum Grain {
  DAY,
  WEEK,
  MONTH,
  QUARTER,
  YEAR;

  /** The grain that a word such as {@code month} names. */
  public static Optional<Grain> named(String word) {
    return Stream.of(values()).filter(grain -> grain.name().equalsIgnoreCase(word)).findFirst();
  }

  /** The word that DATE_TRUNC takes. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The first day of the period that holds {@code day}. */
  public LocalDate start(LocalDate day) {
    return switch (this) {
      case DAY -> day;
      case WEEK -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
      case MONTH -> day.withDayOfMonth(1);
      case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
      case YEAR -> day.withDayOfYear(1);
    };
  }

  /** The same day, so many periods later. */
  public LocalDate plus(LocalDate day, long periods) {
    return switch (this) {
      case DAY -> day.plusDays(periods);
      case WEEK -> day.plusWeeks(periods);
      case MONTH -> day.plusMonths(periods);
      case QUARTER -> day.plusMonths(3 * periods);
      case YEAR -> day.plusYears(periods);
    };
  }

  /** Whether each period of the other grain is made of whole periods of this one. */
  public boolean rollsUpTo(Grain other) {
    return this == WEEK ? other == WEEK : compareTo(other) <= 0;
  }

  /** How many units after that of one day the other's is. */
  public int between(LocalDate from, LocalDate to) {
    return (int) unit().between(start(from), start(to));
  }

  /** The least number of units, from {@code length} on, that keeps the days of the week. */
  public int stride(int length) {
    return this == DAY ? (length + 6) / 7 * 7 : length;
  }

  private TemporalUnit unit() {
    return switch (this) {
      case DAY -> ChronoUnit.DAYS;
      case WEEK -> ChronoUnit.WEEKS;
      case MONTH -> ChronoUnit.MONTHS;
      case QUARTER -> IsoFields.QUARTER_YEARS;
      case YEAR -> ChronoUnit.YEARS;
    };
  }
}
