package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.TimeStep;
import java.time.Duration;
import java.util.List;

/**
 * What the step of a series says about it.
 *
 * @param periods the lengths of the seasons that it may have, ascending
 * @param sinceMidnight the steps from midnight to its first time
 * @param learningSteps the known values that it takes to learn what is normal, at the start or
 *     after a level shift
 */
public record Rhythm(
    List<Integer> periods, double stepsPerDay, int sinceMidnight, int learningSteps) {
  private static final int MAX_WINDOW = 25_000;

  /** The rhythm of a series; one with no times counts as daily. */
  public static Rhythm of(TimeSeries series, List<Integer> periods) {
    double millis = (double) series.step().orElse(TimeStep.DAY).duration().toMillis();
    double perDay = Duration.ofDays(1).toMillis() / millis;
    int sinceMidnight =
        series.hasTimes() ? (int) (series.time(0).toLocalTime().toSecondOfDay() * 1e3 / millis) : 0;
    // A whole week where that is not too many steps, or else the first weekend is a surprise.
    int learning = perDay < 1 ? 12 : (int) Math.max(21, Math.min(200, 7 * perDay));
    return new Rhythm(List.copyOf(periods), perDay, sinceMidnight, learning);
  }

  /** The periods of which so many steps hold at least two cycles. */
  List<Integer> periodsWithin(int steps) {
    return periods.stream().filter(period -> period <= Math.min(steps, MAX_WINDOW) / 2).toList();
  }

  /** The first step that still bears on a step: eight of the longest cycles, or 200 steps, back. */
  int windowStart(int step) {
    int longest = periodsWithin(step).stream().mapToInt(period -> period).max().orElse(0);
    int coming = periods.stream().filter(period -> period > longest).findFirst().orElse(0);
    long window = Math.max(200, Math.max(8L * longest, perDayCycle(coming) ? 2L * coming : 0));
    return (int) Math.max(0, step - Math.min(MAX_WINDOW, periods.isEmpty() ? 1000 : window));
  }

  private boolean perDayCycle(int period) {
    return period <= 7 * stepsPerDay;
  }
}
