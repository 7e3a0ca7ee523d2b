package dev.nl2sql.assistant.internal.workflow.data;

import dev.nl2sql.internal.time.Grain;
import java.time.LocalDate;

/** Whole days, from the first to the last. */
public record Span(LocalDate first, LocalDate last) {
  /** The days that end on one. */
  public static Span ending(LocalDate last, int days) {
    return new Span(last.minusDays(days - 1L), last);
  }

  public int days() {
    return length(Grain.DAY);
  }

  /** The number of units that it touches. */
  public int length(Grain grain) {
    return grain.between(first, last) + 1;
  }

  /** Whether it is exactly one such unit. */
  public boolean is(Grain grain) {
    return equals(Span.around(grain, first));
  }

  public boolean overlaps(Span other) {
    return !first.isAfter(other.last) && !other.first.isAfter(last);
  }

  public boolean holds(Span other) {
    return !first.isAfter(other.first) && !last.isBefore(other.last);
  }

  /** The whole units that it touches. */
  public Span widened(Grain grain) {
    return new Span(grain.start(first), Span.around(grain, last).last());
  }

  /** What people compare it with: the months before, or else the same days of earlier weeks. */
  public Span previous(Grain grain) {
    return earlier(grain == Grain.DAY && equals(widened(Grain.MONTH)) ? Grain.MONTH : grain, 1);
  }

  /** A span of the same length and days of the week, so many such spans back. */
  public Span earlier(Grain grain, int count) {
    long back = (long) count * grain.stride(length(grain));
    return new Span(grain.plus(first, -back), grain.plus(last.plusDays(1), -back).minusDays(1));
  }

  @Override
  public String toString() {
    return first.equals(last) ? first.toString() : first + " to " + last;
  }

  /** The whole unit that holds a day. */
  public static Span around(Grain grain, LocalDate day) {
    LocalDate start = grain.start(day);
    return new Span(start, grain.plus(start, 1).minusDays(1));
  }
}
