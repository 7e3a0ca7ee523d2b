package dev.nl2sql.analysis.internal.season;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/** Small operations on evenly spaced values. None changes its input. */
public final class Signals {
  private Signals() {}

  /**
   * The largest size of a known value, or 1 if all are zero. Dividing by it keeps squares finite.
   */
  public static double magnitude(double[] y) {
    double largest = 0;
    for (double value : y) {
      largest = Math.abs(value) > largest ? Math.abs(value) : largest;
    }
    return largest == 0 ? 1 : largest;
  }

  public static double[] map(double[] y, DoubleUnaryOperator function) {
    double[] result = new double[y.length];
    for (int t = 0; t < y.length; t++) {
      result[t] = function.applyAsDouble(y[t]);
    }
    return result;
  }

  public static double[] minus(double[] y, double[] other) {
    double[] result = new double[y.length];
    for (int t = 0; t < y.length; t++) {
      result[t] = y[t] - other[t];
    }
    return result;
  }

  public static double[] differences(double[] y) {
    return minus(Arrays.copyOfRange(y, 1, y.length), y);
  }

  public static double mean(double[] y, int from, int to) {
    double sum = 0;
    for (int t = from; t < to; t++) {
      sum += y[t];
    }
    return sum / (to - from);
  }

  /** A quantile of the known values; {@code NaN} if there are none. */
  public static double quantile(double[] y, double share) {
    double[] sorted = y.clone();
    Arrays.sort(sorted);
    int known = sorted.length;
    while (known > 0 && Double.isNaN(sorted[known - 1])) {
      known--;
    }
    if (known == 0) {
      return Double.NaN;
    }
    double at = share * (known - 1);
    double below = sorted[(int) at];
    return below + (at - (int) at) * (sorted[(int) Math.ceil(at)] - below);
  }

  /** Bridges unknown values with straight lines, and level ones at the ends. */
  public static double[] interpolate(double[] y) {
    double[] result = y.clone();
    int last = -1;
    for (int t = 0; t < y.length; t++) {
      if (!Double.isNaN(y[t])) {
        for (int gap = last + 1; gap < t; gap++) {
          result[gap] = last < 0 ? y[t] : y[last] + (y[t] - y[last]) * (gap - last) / (t - last);
        }
        last = t;
      }
    }
    Arrays.fill(result, last + 1, y.length, last < 0 ? 0 : y[last]);
    return result;
  }

  /** Pulls in values that lie far beyond the rest. A spike stays one, but cannot swamp a sum. */
  public static double[] tamed(double[] y) {
    double low = quantile(y, 0.05);
    double high = quantile(y, 0.95);
    double room = (high - low) / 2;
    return room > 0
        ? map(y, value -> Math.max(low - room, Math.min(high + room, value)))
        : y.clone();
  }

  /** The mean of a centred window, continued in straight lines where the window does not fit. */
  public static double[] movingAverage(double[] y, int window) {
    int n = y.length;
    int half = window / 2;
    double[] result = new double[n];
    if (n <= 2 * half) {
      Arrays.fill(result, mean(y, 0, n));
      return result;
    }
    double sum = mean(y, 0, 2 * half + 1) * (2 * half + 1);
    for (int t = half; t < n - half; t++) {
      sum += t > half ? y[t + half] - y[t - half - 1] : 0;
      result[t] = (window % 2 == 0 ? sum - (y[t - half] + y[t + half]) / 2 : sum) / window;
    }
    int last = n - half - 1;
    int run = Math.min(window, last - half);
    double firstSlope = (result[half + run] - result[half]) / Math.max(run, window / 4.0);
    double lastSlope = (result[last] - result[last - run]) / Math.max(run, window / 4.0);
    for (int k = 1; k <= half; k++) {
      result[half - k] = result[half] - k * firstSlope;
      result[last + k] = result[last] + k * lastSlope;
    }
    return result;
  }

  /** The median of each value and its neighbours; near an end, of as many values from that end. */
  public static double[] movingMedian(double[] y, int window) {
    int width = Math.min(window, y.length);
    double[] result = new double[y.length];
    for (int t = 0; t < y.length; t++) {
      int from = Math.max(0, Math.min(t - width / 2, y.length - width));
      result[t] = quantile(Arrays.copyOfRange(y, from, from + width), 0.5);
    }
    return result;
  }

  /** Each value less the mean of those a whole number of periods away. */
  public static double[] withinPhases(double[] y, int period) {
    double[] result = new double[y.length];
    for (int phase = 0; phase < period; phase++) {
      double sum = 0;
      int count = 0;
      for (int t = phase; t < y.length; t += period) {
        sum += y[t];
        count++;
      }
      for (int t = phase; t < y.length; t += period) {
        result[t] = y[t] - sum / count;
      }
    }
    return result;
  }

  /** The autocorrelations at lags 0 to {@code maxLag}; all zero for a constant. */
  public static double[] autocorrelations(double[] y, int maxLag) {
    double mean = mean(y, 0, y.length);
    double[] centred = map(y, value -> value - mean);
    double[] sums = new double[maxLag + 1];
    for (int lag = 0; lag <= maxLag; lag++) {
      double sum = 0;
      for (int t = lag; t < y.length; t++) {
        sum += centred[t] * centred[t - lag];
      }
      sums[lag] = sum;
    }
    return map(sums, sum -> sums[0] > 0 ? sum / sums[0] : 0);
  }
}
