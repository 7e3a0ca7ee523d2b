package dev.nl2sql.analysis.internal.forecast;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.hipparchus.util.ArithmeticUtils;

/**
 * The points in the past from which forecasts are tried out.
 *
 * @param y the history, with gaps and outliers filled
 * @param observed the history, unknown where it was filled
 * @param origins ascending; the last is the end of the history, and so the real forecast
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record Backtest(double[] y, double[] observed, int[] origins, int horizon) {
  private static final int MOST_ORIGINS = 48;
  private static final double LATEST_WEIGHT = 3;

  static Backtest of(double[] y, double[] observed, List<Integer> periods, int horizon) {
    int n = y.length;
    int longest = periods.isEmpty() ? 1 : Collections.max(periods);
    int earliest = Math.min(n - 1, Math.max(Math.max(2, n * 2 / 5), longest + 1 + longest / 8));
    int span = Math.min(n - earliest, Math.max(2 * MOST_ORIGINS, 6 * horizon));
    int stride = (span + MOST_ORIGINS - 1) / MOST_ORIGINS;
    while (sharesFactor(stride, periods)) {
      stride++;
    }
    List<Integer> origins = new ArrayList<>(List.of(n));
    // A filled value knows the one after its gap, so no forecast starts from one.
    for (int origin = n - 1; origin >= earliest && origins.size() <= span / stride; origin--) {
      if (!Double.isNaN(observed[origin - 1])) {
        origins.add(origin);
        origin -= stride - 1;
      }
    }
    return new Backtest(y, observed, origins.stream().mapToInt(i -> i).sorted().toArray(), horizon);
  }

  /** Origins that are always a Monday would try out only Mondays' forecasts. */
  private static boolean sharesFactor(int stride, List<Integer> periods) {
    return !periods.isEmpty() && ArithmeticUtils.gcd(stride, periods.get(0)) > 1;
  }

  /** The number of origins whose forecasts can be scored. */
  int trials() {
    return origins.length - 1;
  }

  /** The steps of a trial that lie within the history. */
  int steps(int trial) {
    return Math.min(horizon, y.length - origins[trial]);
  }

  /** What happened; unknown for a gap or an outlier. */
  double outcome(int trial, int step) {
    return observed[origins[trial] + step];
  }

  /** The sum over trials of the root of their squared errors, recent trials counting for more. */
  double loss(double[][] forecasts) {
    double loss = 0;
    for (int trial = 0; trial < trials(); trial++) {
      double squares = 0;
      for (int step = 0; step < steps(trial); step++) {
        double error = outcome(trial, step) - forecasts[trial][step];
        squares += Double.isNaN(error) ? 0 : error * error;
      }
      loss +=
          Math.pow(LATEST_WEIGHT, (double) trial / trials()) * Math.sqrt(squares * steps(trial));
    }
    return loss;
  }
}
