package dev.nl2sql.analysis.internal.forecast;

import java.util.List;

/** One way to continue a series. */
interface Method {
  String name();

  /** The periods that the method relies on. */
  List<Integer> periods();

  /**
   * For each of the ascending origins, the {@code horizon} values from that index on, as seen from
   * the values before it. Only a few smoothing constants may be fitted to the whole series.
   */
  double[][] forecasts(double[] y, int[] origins, int horizon);
}
