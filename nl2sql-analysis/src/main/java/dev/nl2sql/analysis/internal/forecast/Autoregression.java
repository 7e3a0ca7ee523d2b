package dev.nl2sql.analysis.internal.forecast;

import dev.nl2sql.analysis.internal.season.LeastSquares;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Predicts each change from earlier ones: the latest few, and those around a season or two ago.
 *
 * @param difference the distance over which a change is taken
 */
record Autoregression(List<Integer> periods, int difference, int order) implements Method {
  private static final int ROWS_PER_LAG = 6;

  @Override
  public String name() {
    return (periods.isEmpty() ? "" : "seasonal ") + "autoregression";
  }

  @Override
  public double[][] forecasts(double[] y, int[] origins, int horizon) {
    int[] lags = lags(origins[0]);
    double[] changes = new double[y.length];
    Arrays.setAll(changes, t -> t < difference ? 0 : y[t] - y[t - difference]);
    LeastSquares regression = new LeastSquares(lags.length + 1);
    double[] row = new double[lags.length + 1];
    double[][] result = new double[origins.length][];
    int first = difference + (lags.length == 0 ? 0 : lags[lags.length - 1]);
    int t = first;
    double[] sizes = sizes(changes);
    for (int i = 0; i < origins.length; i++) {
      for (; t < origins[i]; t++) {
        double age = (double) t / y.length;
        regression.add(fill(row, changes, t, lags), changes[t], age * age / sizes[t]);
      }
      double[] coefficients = regression.solve((double) row.length / Math.max(1, t - first));
      double[] path = Arrays.copyOf(y, origins[i] + horizon);
      double[] steps = Arrays.copyOf(changes, path.length);
      for (int at = origins[i]; at < path.length; at++) {
        steps[at] = LeastSquares.dot(fill(row, steps, at, lags), coefficients);
        path[at] = path[at - difference] + steps[at];
      }
      result[i] = Arrays.copyOfRange(path, origins[i], path.length);
    }
    return result;
  }

  /** The recent size of squared changes, so that a turbulent stretch does not outvote the rest. */
  private double[] sizes(double[] changes) {
    double[] sizes = new double[changes.length];
    double recent = 0;
    double overall = 0;
    for (int t = difference; t < changes.length; t++) {
      double square = changes[t] * changes[t];
      double plain = 1.0 / (t - difference + 1);
      recent += Math.max(0.03, plain) * (square - recent);
      overall += plain * (square - overall);
      sizes[t] = recent + 0.05 * overall + 1e-24;
    }
    return sizes;
  }

  /** As many lags as the shortest history can support, the most useful first. */
  private int[] lags(int history) {
    List<Integer> wanted = new ArrayList<>(List.of(1, 2));
    for (int period : periods) {
      wanted.addAll(List.of(period, period + 1, period - 1));
    }
    IntStream.rangeClosed(3, order).forEach(wanted::add);
    for (int cycles = 2; cycles <= 4; cycles++) {
      for (int period : periods) {
        wanted.addAll(List.of(cycles * period, cycles * period + 1));
      }
    }
    TreeSet<Integer> lags = new TreeSet<>();
    for (int lag : wanted) {
      int longest = lags.isEmpty() ? lag : Math.max(lag, lags.last());
      int rows = history - difference - longest;
      if (rows >= ROWS_PER_LAG * (lags.size() + 1) && rows >= longest) {
        lags.add(lag);
      }
    }
    return lags.stream().mapToInt(Integer::intValue).toArray();
  }

  private static double[] fill(double[] row, double[] changes, int t, int[] lags) {
    for (int i = 0; i < lags.length; i++) {
      row[i] = changes[t - lags[i]];
    }
    row[lags.length] = 1;
    return row;
  }
}
