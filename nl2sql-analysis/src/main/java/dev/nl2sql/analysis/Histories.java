package dev.nl2sql.analysis;

import dev.nl2sql.analysis.AnalysisException.Reason;
import dev.nl2sql.analysis.internal.drilldown.Effects;
import dev.nl2sql.analysis.internal.drilldown.Leaves;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The history of each leaf of a breakdown, on one axis of time. */
final class Histories {
  private static final long MAX_VALUES = 10_000_000;

  private final TimeSeries axis;

  /** By measure (the numerator, then any denominator), leaf and step. */
  private final double[][][] values;

  Histories(List<List<TimeSeries>> rows, int[] leafOfRow, int leaves) {
    List<TimeSeries> all = rows.stream().flatMap(List::stream).toList();
    all.forEach(series -> checkAlike(series, all.get(0)));
    // The longest of the earliest, since a short series may have guessed its days of the month.
    TimeSeries first =
        all.get(0).hasTimes()
            ? Collections.min(
                all,
                Comparator.comparing((TimeSeries series) -> series.time(0))
                    .thenComparingInt(series -> -series.size()))
            : all.get(0);
    long steps =
        all.stream().mapToLong(series -> offset(series, first) + series.size()).max().orElseThrow();
    if (steps * all.size() > MAX_VALUES) {
      throw new AnalysisException(
          Reason.TOO_LARGE, "The histories of a breakdown hold at most " + MAX_VALUES + " values.");
    }
    if (steps < 2) {
      throw new AnalysisException(Reason.TOO_SHORT, "The histories have no step before the last.");
    }
    axis = first.withValues(new double[(int) steps]);
    values = new double[rows.get(0).size()][leaves][(int) steps];
    for (int measure = 0; measure < values.length; measure++) {
      addUp(rows, leafOfRow, measure);
    }
  }

  /** Adds in an order that follows from the values alone, since rounding depends on it. */
  private void addUp(List<List<TimeSeries>> rows, int[] leafOfRow, int measure) {
    double[][] aligned = new double[rows.size()][axis.size()];
    for (int row = 0; row < aligned.length; row++) {
      TimeSeries series = rows.get(row).get(measure);
      System.arraycopy(series.values(), 0, aligned[row], (int) offset(series, axis), series.size());
    }
    IntStream.range(0, aligned.length)
        .boxed()
        .sorted((row, other) -> Arrays.compare(aligned[row], aligned[other]))
        .forEachOrdered(row -> add(values[measure][leafOfRow[row]], aligned[row]));
  }

  /**
   * Gives the leaves their last values as actual, and forecasts from the earlier ones as expected.
   * A leaf whose last value is unknown gets zeros, which leave it out.
   */
  Leaves forecast(Leaves leaves, Forecaster forecaster, List<Note> notes) {
    int last = axis.size() - 1;
    double[][] figures = new double[2 * values.length][leaves.size()];
    int unknown = 0;
    for (int leaf = 0; leaf < leaves.size(); leaf++) {
      if (!endsKnown(leaf)) {
        unknown++;
        continue;
      }
      for (int measure = 0; measure < values.length; measure++) {
        double[] history = values[measure][leaf];
        figures[2 * measure][leaf] = history[last];
        figures[2 * measure + 1][leaf] = next(Arrays.copyOf(history, last), forecaster);
      }
    }
    if (unknown == leaves.size()) {
      throw new AnalysisException(Reason.TOO_SHORT, "No leaf has a value at the last step.");
    }
    if (unknown > 0) {
      notes.add(Notes.unknownLastValues(unknown));
    }
    return leaves.withFigures(figures);
  }

  /** The metric of some leaves over time; unknown wherever one of them is. */
  TimeSeries trend(int[] members) {
    double[][] sums = new double[values.length][axis.size()];
    for (int measure = 0; measure < values.length; measure++) {
      for (int leaf : members) {
        if (endsKnown(leaf)) {
          add(sums[measure], values[measure][leaf]);
        }
      }
    }
    if (sums.length > 1) {
      Arrays.setAll(sums[0], step -> Effects.ratio(sums[0][step], sums[1][step]));
    }
    return axis.withValues(sums[0]);
  }

  private boolean endsKnown(int leaf) {
    return Arrays.stream(values).noneMatch(measure -> Double.isNaN(measure[leaf][axis.size() - 1]));
  }

  private double next(double[] past, Forecaster forecaster) {
    if (Arrays.stream(past).allMatch(value -> value == 0 || Double.isNaN(value))) {
      return 0;
    }
    double expected = forecaster.forecast(axis.withValues(past), 1).expected()[0];
    return Arrays.stream(past).anyMatch(value -> value < 0) ? expected : Math.max(0, expected);
  }

  private static void add(double[] sums, double[] more) {
    for (int step = 0; step < sums.length; step++) {
      sums[step] += more[step];
    }
  }

  private static long offset(TimeSeries series, TimeSeries first) {
    return first.hasTimes() ? first.indexOf(series.time(0)) : 0;
  }

  private static void checkAlike(TimeSeries series, TimeSeries other) {
    if (!series.linesUpWith(other)) {
      throw new AnalysisException(
          Reason.MISMATCHED,
          "Histories must share a step, or a length if they have no times, but one has "
              + other
              + " and another "
              + series
              + ".");
    }
  }
}
