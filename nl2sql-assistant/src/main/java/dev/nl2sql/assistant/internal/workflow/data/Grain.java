package dev.nl2sql.assistant.internal.workflow.data;

import dev.nl2sql.analysis.TimeStep;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.Locale;

/** A unit of the calendar. Weeks start on Monday. */
public enum Grain {
  DAY,
  WEEK,
  MONTH,
  QUARTER,
  YEAR;

  /** The word that DATE_TRUNC takes. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The first day of the unit that holds a day. */
  public LocalDate start(LocalDate day) {
    return switch (this) {
      case DAY -> day;
      case WEEK -> day.with(DayOfWeek.MONDAY);
      case MONTH -> day.withDayOfMonth(1);
      case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
      case YEAR -> day.withDayOfYear(1);
    };
  }

  /** The same day, so many units later. */
  public LocalDate plus(LocalDate day, long units) {
    return day.plus(units, unit());
  }

  /** The whole unit that holds a day. */
  public Span around(LocalDate day) {
    return new Span(start(day), plus(start(day), 1).minusDays(1));
  }

  /** How many units after that of one day the other's is. */
  public int between(LocalDate from, LocalDate to) {
    return (int) unit().between(start(from), start(to));
  }

  /** The least number of units, from {@code length} on, that keeps the days of the week. */
  public int stride(int length) {
    return this == DAY ? (length + 6) / 7 * 7 : length;
  }

  /** The step of a series of these units. */
  public TimeStep step() {
    return switch (this) {
      case DAY -> TimeStep.DAY;
      case WEEK -> TimeStep.WEEK;
      case MONTH -> TimeStep.MONTH;
      case QUARTER -> TimeStep.QUARTER;
      case YEAR -> TimeStep.YEAR;
    };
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
