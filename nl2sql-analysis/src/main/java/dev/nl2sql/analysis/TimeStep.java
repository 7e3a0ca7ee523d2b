package dev.nl2sql.analysis;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The distance between neighbours in a {@link TimeSeries}, on the wall clock. Immutable. */
public final class TimeStep {
  private static final long DAY_MILLIS = 86_400_000L;
  private static final LocalDate A_MONDAY = LocalDate.of(2001, 1, 1);

  /** One minute. */
  public static final TimeStep MINUTE = of(Duration.ofMinutes(1));

  /** One hour. */
  public static final TimeStep HOUR = of(Duration.ofHours(1));

  /** One day. */
  public static final TimeStep DAY = of(Duration.ofDays(1));

  /** Monday to Friday. A holiday is a gap. */
  public static final TimeStep BUSINESS_DAY = new TimeStep(Kind.BUSINESS_DAYS, 1);

  /** Seven days. */
  public static final TimeStep WEEK = of(Duration.ofDays(7));

  /** One calendar month. */
  public static final TimeStep MONTH = ofMonths(1);

  /** Three calendar months. */
  public static final TimeStep QUARTER = ofMonths(3);

  /** Twelve calendar months. */
  public static final TimeStep YEAR = ofMonths(12);

  private enum Kind {
    MILLIS,
    BUSINESS_DAYS,
    MONTHS
  }

  private final Kind kind;
  private final long amount;

  private TimeStep(Kind kind, long amount) {
    this.kind = kind;
    this.amount = amount;
  }

  /** A step of fixed length, in whole milliseconds. */
  public static TimeStep of(Duration length) {
    if (length.toMillis() < 1) {
      throw new IllegalArgumentException("A step must be at least a millisecond: " + length);
    }
    return new TimeStep(Kind.MILLIS, length.toMillis());
  }

  /** A step of calendar months. */
  public static TimeStep ofMonths(int months) {
    if (months < 1) {
      throw new IllegalArgumentException("A step must be at least a month: " + months);
    }
    return new TimeStep(Kind.MONTHS, months);
  }

  /** The step's length: the average for months, and one day for business days. */
  public Duration duration() {
    return switch (kind) {
      case MILLIS -> Duration.ofMillis(amount);
      case BUSINESS_DAYS -> Duration.ofDays(1);
      case MONTHS -> ChronoUnit.MONTHS.getDuration().multipliedBy(amount);
    };
  }

  /** The lengths, in steps and ascending, of the calendar's cycles: day, week and year. */
  List<Integer> calendarPeriods() {
    List<Long> periods =
        switch (kind) {
          case BUSINESS_DAYS -> List.of(5L, 261L);
          case MONTHS -> 12 % amount == 0 ? List.of(12 / amount) : List.of();
          case MILLIS ->
              List.of(
                  DAY_MILLIS % amount == 0 ? DAY_MILLIS / amount : 0,
                  7 * DAY_MILLIS % amount == 0 ? 7 * DAY_MILLIS / amount : 0,
                  amount >= DAY_MILLIS ? Math.round(365.2425 * DAY_MILLIS / amount) : 0);
        };
    return periods.stream().filter(period -> period > 1).map(Math::toIntExact).toList();
  }

  boolean isMonthly() {
    return kind == Kind.MONTHS;
  }

  /** Where the period that holds a time starts. Weeks may start on any day. */
  LocalDateTime startOfPeriod(LocalDateTime time) {
    LocalDateTime midnight = time.truncatedTo(ChronoUnit.DAYS);
    return switch (kind) {
      case MILLIS -> plus(midnight, between(midnight, time));
      case BUSINESS_DAYS -> plus(midnight, 0);
      case MONTHS ->
          midnight
              .withDayOfMonth(1)
              .minusMonths(12 % amount == 0 ? (time.getMonthValue() - 1) % amount : 0);
    };
  }

  LocalDateTime plus(LocalDateTime origin, long steps) {
    return switch (kind) {
      case MILLIS -> origin.plus(Duration.ofMillis(amount).multipliedBy(steps));
      case MONTHS -> origin.plusMonths(amount * steps);
      case BUSINESS_DAYS -> {
        long day = businessDay(origin) + steps;
        yield A_MONDAY
            .plusDays(7 * Math.floorDiv(day, 5) + Math.floorMod(day, 5))
            .atTime(origin.toLocalTime());
      }
    };
  }

  /** The whole steps from one time to another, rounded down. */
  long between(LocalDateTime origin, LocalDateTime time) {
    return switch (kind) {
      case MILLIS -> Math.floorDiv(Duration.between(origin, time).toMillis(), amount);
      case BUSINESS_DAYS -> businessDay(time) - businessDay(origin);
      case MONTHS ->
          Math.floorDiv(
              ChronoUnit.MONTHS.between(YearMonth.from(origin), YearMonth.from(time)), amount);
    };
  }

  static boolean isWeekend(LocalDateTime time) {
    return time.getDayOfWeek() == DayOfWeek.SATURDAY || time.getDayOfWeek() == DayOfWeek.SUNDAY;
  }

  /** A weekend counts as the Friday before it. */
  private static long businessDay(LocalDateTime time) {
    long days = ChronoUnit.DAYS.between(A_MONDAY, time.toLocalDate());
    return 5 * Math.floorDiv(days, 7) + Math.min(4, Math.floorMod(days, 7));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TimeStep step && kind == step.kind && amount == step.amount;
  }

  @Override
  public int hashCode() {
    return 31 * kind.name().hashCode() + Long.hashCode(amount);
  }

  /** The step in English, such as "1 day" or "3 months". */
  @Override
  public String toString() {
    if (kind != Kind.MILLIS) {
      return Wording.count(amount, kind == Kind.MONTHS ? "month" : "business day");
    }
    long[] lengths = {7 * DAY_MILLIS, DAY_MILLIS, 3_600_000, 60_000, 1000, 1};
    String[] units = {"week", "day", "hour", "minute", "second", "millisecond"};
    int unit = 0;
    while (amount % lengths[unit] != 0) {
      unit++;
    }
    return Wording.count(amount / lengths[unit], units[unit]);
  }
}
