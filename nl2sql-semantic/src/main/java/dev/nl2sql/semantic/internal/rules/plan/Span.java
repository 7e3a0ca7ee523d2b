package dev.nl2sql.semantic.internal.rules.plan;

import dev.nl2sql.internal.time.Grain;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;

/**
 * The days from {@code from} up to but not including {@code until}.
 *
 * @param unit with {@code count}, how far back the span before this one lies
 */
public record Span(LocalDate from, LocalDate until, Grain unit, int count) {
  /** All time. */
  public static final Span ALWAYS = new Span(LocalDate.MIN, LocalDate.MAX, Grain.DAY, 0);

  /** Returns the calendar unit that holds {@code day}. */
  public static Span of(Grain unit, LocalDate day) {
    LocalDate from = unit.start(day);
    return new Span(from, unit.plus(from, 1), unit, 1);
  }

  /** Returns the {@code count} units that end with {@code today}. */
  public static Span rolling(Grain unit, int count, LocalDate today) {
    return new Span(unit.plus(today, -count).plusDays(1), today.plusDays(1), unit, count);
  }

  /** Returns the days between two dates, counted in months if they are whole months. */
  public static Span between(LocalDate from, LocalDate until) {
    return from.getDayOfMonth() == 1 && until.getDayOfMonth() == 1
        ? new Span(from, until, Grain.MONTH, (int) ChronoUnit.MONTHS.between(from, until))
        : new Span(from, until, Grain.DAY, (int) ChronoUnit.DAYS.between(from, until));
  }

  /** Returns the time that stands to this span as a sign such as {@code >=} says. */
  public Span beyond(String sign) {
    return switch (sign) {
      case ">" -> new Span(until, LocalDate.MAX, unit, 0);
      case ">=" -> new Span(from, LocalDate.MAX, unit, 0);
      case "<" -> new Span(LocalDate.MIN, from, unit, 0);
      default -> new Span(LocalDate.MIN, until, unit, 0);
    };
  }

  /** Returns this span cut off after {@code today}. */
  public Span through(LocalDate today) {
    return new Span(from, today.plusDays(1), unit, count);
  }

  /** Returns this span moved back; an open end stays open. */
  public Span earlier(Grain step, int steps) {
    // Moving the last day, not the one after it, keeps 1 to 30 March from ending on 27 February.
    LocalDate end =
        !hasEnd()
            ? until
            : until.getDayOfMonth() == 1
                ? step.plus(until, -steps)
                : step.plus(last(), -steps).plusDays(1);
    return new Span(hasStart() ? step.plus(from, -steps) : from, end, unit, count);
  }

  /** Whether a day lies in it. */
  public boolean holds(LocalDate day) {
    return !day.isBefore(from) && day.isBefore(until);
  }

  /** The last day. */
  public LocalDate last() {
    return until.minusDays(1);
  }

  /** Whether there is a first day. */
  public boolean hasStart() {
    return !from.equals(LocalDate.MIN);
  }

  /** Whether there is a last day. */
  public boolean hasEnd() {
    return !until.equals(LocalDate.MAX);
  }

  /** Whether both ends are given. */
  public boolean isClosed() {
    return hasStart() && hasEnd();
  }

  /** Whether no unit of this grain lies partly inside and partly outside. */
  public boolean isWhole(Grain grain) {
    return (!hasStart() || grain.start(from).equals(from))
        && (!hasEnd() || grain.start(until).equals(until));
  }

  /** Whether the span is longer than one unit of a grain. */
  public boolean exceeds(Grain grain) {
    return !isClosed() || grain.plus(from, 1).isBefore(until);
  }
}
