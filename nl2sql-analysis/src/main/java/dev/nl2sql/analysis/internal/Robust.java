package dev.nl2sql.analysis.internal;

import java.util.Arrays;

/** Statistics that pass over NaN and that a few wild values do not move far. */
public final class Robust {
  private static final double MEAN_DISTANCE_TO_DEVIATION = 1.2533;

  private Robust() {}

  /** The standard deviation around zero of the first values, with the wildest drawn in. */
  public static double deviation(double[] values, int length) {
    double deviation = Double.POSITIVE_INFINITY;
    for (int round = 0; round < 4; round++) {
      double sum = 0;
      int count = 0;
      for (int i = 0; i < length; i++) {
        if (!Double.isNaN(values[i])) {
          double size = Math.abs(values[i]);
          size = size > 3 * deviation ? 3 * deviation : size;
          sum += round < 3 ? size : size * size;
          count++;
        }
      }
      double mean = count == 0 ? 0 : sum / count;
      deviation = round < 3 ? MEAN_DISTANCE_TO_DEVIATION * mean : Math.sqrt(mean);
    }
    return deviation;
  }

  /** The median of the first values, which it sorts and which hold no NaN. */
  public static double median(double[] values, int length) {
    Arrays.sort(values, 0, length);
    return length == 0 ? 0 : (values[(length - 1) / 2] + values[length / 2]) / 2;
  }

  public static double clip(double value, double limit) {
    return value > limit ? limit : value < -limit ? -limit : value;
  }
}
