package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.internal.Robust;
import java.time.LocalDateTime;
import java.time.temporal.TemporalAdjusters;
import java.util.function.IntToDoubleFunction;

/** Tells incidents from the swings of a season that the baseline has not learnt. */
final class Recurrence {
  /** A smaller surprise would match its precedents by chance. */
  private static final double STRIKING = 3;

  private final TimeSeries series;
  private final History history;
  private final Rhythm rhythm;
  private final double[] surprises;
  private final IntToDoubleFunction expected;

  /** Reads surprises and expected values, by step, as the caller fills them in. */
  Recurrence(
      TimeSeries series,
      History history,
      Rhythm rhythm,
      double[] surprises,
      IntToDoubleFunction expected) {
    this.series = series;
    this.history = history;
    this.rhythm = rhythm;
    this.surprises = surprises;
    this.expected = expected;
  }

  /**
   * Whether what a run of steps ends in has also happened in the last two cycles, or the only one.
   */
  boolean explains(int first, int step) {
    if (repeatsFirstWeek(first, step)) {
      return true;
    }
    if (Math.abs(surprises[step]) <= STRIKING && !rhythm.isCoarse()) {
      return false;
    }
    for (int period : rhythm.periods()) {
      if (period <= step
          && repeats(step, period, 1)
          && (step < 2 * period ? period != rhythm.week() : repeats(step, period, 2))) {
        return true;
      }
    }
    return series.hasTimes()
        && rhythm.stepsPerDay() == 1
        && matchesMonthsAgo(step, 1)
        && matchesMonthsAgo(step, 2);
  }

  /**
   * Before a season can be learnt, its own swings look like incidents. Those that came again are
   * given back to the baseline, which would otherwise never learn them.
   */
  void pardonBefore(int step) {
    for (int period : rhythm.periods()) {
      if (step < 2L * period || step > 4L * period) {
        continue;
      }
      for (int i = 0; i < 2 * period; i++) {
        if (history.isAbnormal(i) && matches(i, i < period ? i + period : i - period)) {
          history.setAbnormal(i, i, false);
        }
      }
    }
  }

  /** The days of one week differ in ways that only a second week confirms. */
  private boolean repeatsFirstWeek(int first, int last) {
    int week = rhythm.week();
    if (first < week || last >= 2 * week) {
      return false;
    }
    double error = 0;
    double change = 0;
    for (int i = first; i <= last; i++) {
      if (history.isKnown(i) && history.isKnown(i - week)) {
        error += history.value(i) - expected.applyAsDouble(i);
        change += history.value(i) - history.value(i - week);
      }
    }
    return Math.abs(change) < Math.abs(error) / 3;
  }

  /** A year ago the level and the weekday were others, so an equal value would be mere chance. */
  private boolean repeats(int step, int period, int cycles) {
    int other = step - cycles * period;
    return rhythm.isYear(period) ? isAsSurprising(step, other) : matches(step, other);
  }

  /** Whether another step's value is a much better guess at a step than the expected one. */
  private boolean matches(int step, int other) {
    double value = history.value(step);
    double error = Math.abs(value - expected.applyAsDouble(step));
    return rhythm.isCoarse()
        ? Math.abs(value - history.value(other) - growth(step, other)) < error / 2
        : Math.abs(value - history.value(other)) < error / 3;
  }

  /** How far the values before a step lie above those before another. */
  private double growth(int step, int other) {
    double[] differences = new double[Math.min(7, Math.min(step, other))];
    int count = 0;
    for (int back = 1; back <= differences.length; back++) {
      differences[count] = history.value(step - back) - history.value(other - back);
      count += Double.isNaN(differences[count]) ? 0 : 1;
    }
    return Robust.median(differences, count);
  }

  /** Billing days follow the months, which no period of a fixed length does. */
  private boolean matchesMonthsAgo(int step, int months) {
    LocalDateTime time = series.time(step);
    LocalDateTime then = time.minusMonths(months);
    boolean monthEnd = time.plusDays(1).getDayOfMonth() == 1;
    return isAsSurprising(step, series.indexOf(then))
        || (monthEnd
            && isAsSurprising(step, series.indexOf(then.with(TemporalAdjusters.lastDayOfMonth()))));
  }

  private boolean isAsSurprising(int step, long other) {
    if (other < 0 || other >= step) {
      return false;
    }
    double share = surprises[(int) other] / surprises[step];
    return share > 0.5 && share < 2 && Math.abs(surprises[(int) other]) > STRIKING;
  }
}
