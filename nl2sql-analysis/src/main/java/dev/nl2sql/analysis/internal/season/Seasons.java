package dev.nl2sql.analysis.internal.season;

import java.util.ArrayList;
import java.util.List;

/**
 * Additive repeating patterns, which can be continued past the values that they were taken from.
 */
public final class Seasons {
  private static final int LONG_PERIOD = 30;

  private final List<double[]> patterns;

  private Seasons(List<double[]> patterns) {
    this.patterns = patterns;
  }

  /**
   * Averages each phase, after removing the trend and the shorter seasons.
   *
   * @param y values that are all known
   * @param periods in ascending order
   * @param memory the weight of a cycle relative to the next one; 1 weighs all alike
   */
  public static Seasons average(double[] y, List<Integer> periods, double memory) {
    List<double[]> patterns = new ArrayList<>();
    double[] rest = y;
    for (int period : periods) {
      double[] detrended = Signals.minus(rest, Signals.movingAverage(rest, period));
      double[] pattern = weightedPattern(detrended, period, memory);
      patterns.add(pattern);
      rest = new Seasons(List.of(pattern)).removeFrom(rest);
    }
    return new Seasons(patterns);
  }

  /** Takes the median of each phase, so that outliers and unknown values leave no trace. */
  public static Seasons median(double[] y, List<Integer> periods) {
    List<double[]> patterns = new ArrayList<>();
    double[] rest = y;
    for (int period : periods) {
      double[] trend = Signals.movingAverage(Signals.tamed(Signals.interpolate(rest)), period);
      double[] detrended = Signals.minus(rest, trend);
      double[] pattern = new double[period];
      for (int phase = 0; phase < Math.min(period, y.length); phase++) {
        double[] cycles = new double[(y.length - phase + period - 1) / period];
        for (int cycle = 0; cycle < cycles.length; cycle++) {
          cycles[cycle] = detrended[phase + cycle * period];
        }
        double median = Signals.quantile(cycles, 0.5);
        pattern[phase] = Double.isNaN(median) ? 0 : median;
      }
      patterns.add(pattern);
      rest = new Seasons(List.of(pattern)).removeFrom(rest);
    }
    return new Seasons(patterns);
  }

  /** The sum of the patterns at an index. */
  public double at(int index) {
    double sum = 0;
    for (double[] pattern : patterns) {
      sum += pattern[index % pattern.length];
    }
    return sum;
  }

  /** A copy of the pattern of the period at this position. */
  public double[] pattern(int position) {
    return patterns.get(position).clone();
  }

  public double[] removeFrom(double[] y) {
    double[] result = y.clone();
    for (double[] pattern : patterns) {
      for (int start = 0; start < y.length; start += pattern.length) {
        for (int t = start; t < Math.min(y.length, start + pattern.length); t++) {
          result[t] -= pattern[t - start];
        }
      }
    }
    return result;
  }

  private static double[] weightedPattern(double[] detrended, int period, double memory) {
    double[] pattern = new double[period];
    double[] weights = new double[period];
    for (int start = 0; start < detrended.length; start += period) {
      for (int phase = 0; phase < Math.min(period, detrended.length - start); phase++) {
        weights[phase] = memory * weights[phase] + 1;
        pattern[phase] += (detrended[start + phase] - pattern[phase]) / weights[phase];
      }
    }
    double mean = Signals.mean(pattern, 0, period);
    double[] centred = Signals.map(pattern, value -> value - mean);
    return period < LONG_PERIOD ? centred : denoised(centred, detrended, weights[0]);
  }

  /**
   * A long pattern has been seen few times: it keeps as much fine detail as the cycles agree on.
   */
  private static double[] denoised(double[] pattern, double[] detrended, double cycles) {
    int period = pattern.length;
    int half = Math.max(2, period / 48);
    double[] detail = Signals.minus(detrended, Signals.movingAverage(detrended, 2 * half + 1));
    double agreement = 0;
    double total = 0;
    for (int t = period; t < detail.length; t++) {
      agreement += detail[t] * detail[t - period];
      total += (detail[t] * detail[t] + detail[t - period] * detail[t - period]) / 2;
    }
    double signal = total > 0 ? Math.max(0, agreement / total) : 1;
    double kept = signal / (signal + (1 - signal) / cycles);
    double[] result = new double[period];
    for (int phase = 0; phase < period; phase++) {
      double smooth = 0;
      for (int k = -half; k <= half; k++) {
        smooth += pattern[Math.floorMod(phase + k, period)] / (2 * half + 1);
      }
      result[phase] = smooth + kept * (pattern[phase] - smooth);
    }
    return result;
  }
}
