package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.TimeStep;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;

/**
 * What the step of a series says about it.
 *
 * @param periods the lengths of the seasons that it may have, ascending
 * @param sinceMonday the steps from the start of its first week to its first time
 * @param learningSteps the known values that it takes to learn what is normal, at the start or
 *     after a level shift
 */
public record Rhythm(
    List<Integer> periods, double stepsPerDay, int sinceMonday, int learningSteps) {
  private static final int MAX_WINDOW = 25_000;

  /** The rhythm of a series; one with no times counts as daily. */
  public static Rhythm of(TimeSeries series, List<Integer> periods) {
    double millis = (double) series.step().orElse(TimeStep.DAY).duration().toMillis();
    double perDay = Duration.ofDays(1).toMillis() / millis;
    int sinceMonday = 0;
    if (series.hasTimes() && perDay > 1) {
      LocalDateTime first = series.time(0);
      double days =
          first.getDayOfWeek().getValue() - 1 + first.toLocalTime().toSecondOfDay() / 86_400.0;
      sinceMonday = (int) (days * perDay + 1e-6);
    }
    // A whole week where that is not too many steps, or else the first weekend is a surprise.
    int learning = perDay < 1 ? 12 : (int) Math.max(21, Math.min(200, 7 * perDay));
    return new Rhythm(List.copyOf(periods), perDay, sinceMonday, learning);
  }

  /** The periods of which so many steps hold at least two cycles. */
  List<Integer> periodsWithin(int steps) {
    return periods.stream().filter(period -> period <= Math.min(steps, MAX_WINDOW) / 2).toList();
  }

  /** Whether steps are days or weeks, over which the slow waves of a year bend the trend. */
  boolean showsYear() {
    return stepsPerDay <= 1 && stepsPerDay >= 1 / 14.0;
  }

  /** Whether a period is a year of days or weeks. */
  boolean isYear(int period) {
    return showsYear() && period > 300 * stepsPerDay;
  }

  /** Whether steps are months or longer, so that a cycle has few values and much growth. */
  boolean isCoarse() {
    return stepsPerDay < 1 / 14.0;
  }

  /** The steps in a week, if that is a period and a day has several; otherwise zero. */
  int week() {
    int week = 7 * (int) stepsPerDay;
    return week > 7 && week <= MAX_WINDOW / 2 && periods.contains(week) ? week : 0;
  }

  /** The first step that still bears on a step: eight of the longest cycles back, or 400 steps. */
  int windowStart(int step) {
    int longest = periodsWithin(step).stream().mapToInt(period -> period).max().orElse(0);
    int window = Math.max(periods.isEmpty() ? 1000 : 400, 8 * Math.max(longest, week()));
    return Math.max(0, step - Math.min(MAX_WINDOW, window));
  }
}
