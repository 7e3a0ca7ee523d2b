package dev.nl2sql.analysis.internal.forecast;

import dev.nl2sql.analysis.internal.season.Seasons;
import java.util.Arrays;
import java.util.List;

/** Continues the seasons and the rest of the series apart. */
record Decomposed(List<Integer> periods, double memory, Trend trend) implements Method {
  private static final double[] GAINS = {0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1};

  /** How the series goes on once its seasons are out. */
  enum Trend {
    /** A smoothed level with half the long-run slope (Assimakopoulos and Nikolopoulos, 2000). */
    THETA,
    /** A line that favours recent values. */
    LINE,
    /** A smoothed level with the recent slope. */
    MOMENTUM
  }

  @Override
  public String name() {
    return (periods.isEmpty() ? "" : "seasonal ")
        + switch (trend) {
          case THETA -> "theta";
          case LINE -> "linear trend";
          case MOMENTUM -> "momentum";
        };
  }

  @Override
  public double[][] forecasts(double[] y, int[] origins, int horizon) {
    double gain = bestGain(Seasons.average(y, periods, memory).removeFrom(y));
    double[][] result = new double[origins.length][];
    for (int i = 0; i < origins.length; i++) {
      double[] past = Arrays.copyOf(y, origins[i]);
      Seasons seasons = Seasons.average(past, periods, memory);
      double[] adjusted = seasons.removeFrom(past);
      result[i] =
          switch (trend) {
            case THETA -> theta(adjusted, gain, horizon);
            case LINE -> line(adjusted, horizon);
            case MOMENTUM -> momentum(adjusted, gain, horizon);
          };
      for (int h = 0; h < horizon; h++) {
        result[i][h] += seasons.at(past.length + h);
      }
    }
    return result;
  }

  private static double bestGain(double[] y) {
    double best = 1;
    double least = Double.MAX_VALUE;
    for (double gain : GAINS) {
      double level = y[0];
      double loss = 0;
      for (int t = 1; t < y.length; t++) {
        loss += Math.abs(y[t] - level);
        level += Math.max(gain, 1.0 / (t + 1)) * (y[t] - level);
      }
      if (loss < least) {
        least = loss;
        best = gain;
      }
    }
    return best;
  }

  private static double[] theta(double[] y, double gain, int horizon) {
    return smoothed(y, gain, fitLine(y, 1)[1] / 2, horizon);
  }

  private static double[] momentum(double[] y, double gain, int horizon) {
    return smoothed(y, gain, fitLine(y, 1 - 1.0 / Math.max(20, 2 * horizon))[1], horizon);
  }

  private static double[] smoothed(double[] y, double gain, double slope, int horizon) {
    double level = y[0];
    for (int t = 1; t < y.length; t++) {
      level += slope + Math.max(gain, 1.0 / (t + 1)) * (y[t] - level - slope);
    }
    return ray(level, slope, horizon);
  }

  private static double[] line(double[] y, int horizon) {
    double[] line = fitLine(y, 1 - 1.0 / Math.max(40, 2 * horizon));
    return ray(line[0], line[1], horizon);
  }

  private static double[] ray(double level, double slope, int horizon) {
    double[] result = new double[horizon];
    Arrays.setAll(result, h -> level + (h + 1) * slope);
    return result;
  }

  /** The value at the last index and the slope, by least squares with fading weights. */
  private static double[] fitLine(double[] y, double fade) {
    double weights = 0;
    double sumX = 0;
    double sumY = 0;
    double sumXx = 0;
    double sumXy = 0;
    double weight = 1;
    for (int x = 0; x > -y.length && weight > 1e-4; x--) {
      double value = y[y.length - 1 + x];
      weights += weight;
      sumX += weight * x;
      sumY += weight * value;
      sumXx += weight * x * x;
      sumXy += weight * x * value;
      weight *= fade;
    }
    double slope = (sumXy - sumX * sumY / weights) / (sumXx - sumX * sumX / weights);
    return new double[] {(sumY - slope * sumX) / weights, slope};
  }
}
