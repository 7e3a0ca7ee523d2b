package dev.nl2sql.analysis.internal.forecast;

import dev.nl2sql.analysis.internal.season.Signals;
import java.util.List;

/**
 * Repeats the latest cycle, or the median of the latest few; with no period, a cycle is one value.
 *
 * @param drift whether the recent change from cycle to cycle goes on
 */
record Naive(List<Integer> periods, int cycles, boolean drift) implements Method {
  @Override
  public String name() {
    return (periods.isEmpty() ? "" : "seasonal ")
        + (cycles == 1 ? "naive" : "median")
        + (drift ? " with drift" : "");
  }

  @Override
  public double[][] forecasts(double[] y, int[] origins, int horizon) {
    int period = periods.isEmpty() ? 1 : periods.get(periods.size() - 1);
    double[][] result = new double[origins.length][horizon];
    for (int i = 0; i < origins.length; i++) {
      int end = origins[i];
      int span = Math.min(end - period, period == 1 ? end : 2 * period);
      double change =
          drift
              ? Signals.mean(y, end - span, end)
                  - Signals.mean(y, end - span - period, end - period)
              : 0;
      double[] same = new double[Math.min(cycles, end / period)];
      for (int h = 0; h < horizon; h++) {
        if (h >= period) {
          result[i][h] = result[i][h - period] + change;
          continue;
        }
        for (int back = 1; back <= same.length; back++) {
          same[back - 1] = y[end + h - back * period] + back * change;
        }
        result[i][h] = same.length == 1 ? same[0] : Signals.quantile(same, 0.5);
      }
    }
    return result;
  }
}
