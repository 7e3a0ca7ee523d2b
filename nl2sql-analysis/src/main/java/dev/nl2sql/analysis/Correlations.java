package dev.nl2sql.analysis;

import dev.nl2sql.analysis.AnalysisException.Reason;
import dev.nl2sql.analysis.internal.correlation.CrossCorrelation;
import dev.nl2sql.analysis.internal.correlation.CrossCorrelation.AtLag;
import dev.nl2sql.analysis.internal.correlation.Surprises;
import dev.nl2sql.analysis.internal.season.Seasonality;
import dev.nl2sql.analysis.internal.season.Signals;
import dev.nl2sql.analysis.internal.season.Zeros;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Finds whether two metrics move together, and which leads. Each loses its trend, its seasons and
 * what its own past predicts, so that two metrics that merely grow, or are both quiet on Sundays,
 * do not correlate. Immutable and thread-safe.
 */
public final class Correlations {
  private static final int MIN_PAIRS = 12;
  private static final int MAX_STEPS = 100_000;
  private static final int MAX_LAG = 1000;

  private final int maxLag;
  private final double significance;

  private Correlations(int maxLag, double significance) {
    this.maxLag = maxLag;
    this.significance = significance;
  }

  /** Searches 14 steps each way, at a significance level of 0.01. */
  public static Correlations standard() {
    return new Correlations(14, 0.01);
  }

  /** Searches from 0 to 1,000 steps each way, but never more than a quarter of the shared steps. */
  public Correlations withMaxLag(int steps) {
    if (steps < 0 || steps > MAX_LAG) {
      throw new AnalysisException(
          steps < 0 ? Reason.INVALID_INPUT : Reason.TOO_LARGE,
          "The largest lag must be from 0 to " + MAX_LAG + " steps: " + steps);
    }
    return new Correlations(steps, significance);
  }

  /** Sets the share of unrelated pairs of metrics that may be called significant. */
  public Correlations withSignificance(double level) {
    if (!(level > 0 && level < 1)) {
      throw new AnalysisException(
          Reason.INVALID_INPUT,
          "The significance must lie between 0 and 1, such as 0.01: " + level);
    }
    return new Correlations(maxLag, level);
  }

  /**
   * Compares two series over the times that they share; series without times must be equally long.
   *
   * @throws AnalysisException if the steps differ, if fewer than 12 times have both values, if more
   *     than 100,000 steps are shared, or if a series is nothing but trend and season
   */
  public Correlation between(TimeSeries first, TimeSeries second) {
    requireSameStep(first, second);
    // The index in the first series at which the second starts.
    long offset = first.hasTimes() ? first.indexOf(second.time(0)) : 0;
    // Taking a season out of idle zeros would leave the same pattern in both series.
    long start =
        Math.max(Zeros.beforeLaunch(first.values()), offset + Zeros.beforeLaunch(second.values()));
    long end =
        Math.min(
            first.size() - Zeros.afterEnd(first.values()),
            offset + second.size() - Zeros.afterEnd(second.values()));
    int from = (int) Math.min(first.size(), start);
    int to = (int) Math.max(from, end);
    long shared =
        IntStream.range(from, to)
            .filter(t -> !Double.isNaN(first.value(t)))
            .filter(t -> !Double.isNaN(second.value((int) (t - offset))))
            .count();
    if (shared < MIN_PAIRS) {
      throw new AnalysisException(
          Reason.TOO_SHORT,
          "A correlation needs %s times at which both series are running and known, but got %s."
              .formatted(MIN_PAIRS, shared));
    }
    if (to - from > MAX_STEPS) {
      throw new AnalysisException(
          Reason.TOO_LARGE,
          "The series share %s steps; the limit is %s. Use a longer step."
              .formatted(to - from, MAX_STEPS));
    }
    double[] a = scaled(first.slice(from, to));
    double[] b = scaled(second.slice((int) (from - offset), (int) (to - offset)));
    List<Integer> periods =
        periods(a, b, first.step().map(TimeStep::calendarPeriods).orElse(List.of()));
    CrossCorrelation cross =
        new CrossCorrelation(
            surprises(a, periods, "first"), surprises(b, periods, "second"), periods);

    int reach = (int) Math.min(maxLag, shared / 4);
    List<AtLag> lags = IntStream.rangeClosed(-reach, reach).mapToObj(cross::at).toList();
    AtLag best =
        Collections.min(
            lags,
            Comparator.comparingDouble(AtLag::pValue)
                .thenComparingDouble(at -> -Math.abs(at.coefficient())));
    SortedMap<Integer, Double> byLag = new TreeMap<>();
    lags.forEach(at -> byLag.put(at.lag(), at.coefficient()));
    // Šidák's correction for having picked the best of several lags.
    double pValue = Math.abs(Math.expm1(lags.size() * Math.log1p(-best.pValue())));

    List<Note> notes = new ArrayList<>();
    first.notes().forEach(note -> notes.add(Notes.firstSeries(note)));
    second.notes().forEach(note -> notes.add(Notes.secondSeries(note)));
    if (from > Math.max(0, offset) || to < Math.min(first.size(), offset + second.size())) {
      notes.add(Notes.runningStepsOnly(to - from));
    } else if (to - from < Math.max(first.size(), second.size())) {
      notes.add(Notes.sharedStepsOnly(to - from));
    }
    if (reach < maxLag) {
      notes.add(Notes.lagsLimited(reach));
    }
    return new Correlation(
        best.lag(), pValue, pValue < significance, best.pairs(), byLag, periods, notes);
  }

  private static void requireSameStep(TimeSeries first, TimeSeries second) {
    if (!first.linesUpWith(second)) {
      throw new AnalysisException(
          Reason.MISMATCHED, "The series do not line up: " + first + ", against " + second + ".");
    }
  }

  private static double[] scaled(TimeSeries series) {
    double magnitude = Signals.magnitude(series.values());
    return Signals.map(series.values(), value -> value / magnitude);
  }

  /** A season too faint to detect could still pass for a correlation, so the calendar's all go. */
  private static List<Integer> periods(double[] a, double[] b, List<Integer> calendar) {
    TreeSet<Integer> periods = new TreeSet<>(Seasonality.detect(a, calendar));
    periods.addAll(Seasonality.detect(b, calendar));
    calendar.stream()
        .filter(period -> (period <= 12 ? 2 : 4) * period <= a.length)
        .forEach(periods::add);
    return List.copyOf(periods);
  }

  private static double[] surprises(double[] values, List<Integer> periods, String which) {
    return Surprises.of(values, periods)
        .orElseThrow(
            () ->
                new AnalysisException(
                    Reason.CONSTANT,
                    "The " + which + " series does not vary, apart from any trend and season."));
  }
}
