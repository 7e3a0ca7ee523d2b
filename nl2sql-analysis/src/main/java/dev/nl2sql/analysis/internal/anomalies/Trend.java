package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.internal.Robust;
import org.hipparchus.util.FastMath;

/**
 * A Kalman filter's belief about the level, the slope and the slow waves of a year, before a step's
 * value is seen. Variances are multiples of the noise's. Mutable.
 */
final class Trend {
  private static final int LEVEL = 0;
  private static final int SLOPE = 1;
  private static final int FIRST_WAVE = 2;
  private static final int WAVES = 3;
  private static final double DAYS_IN_YEAR = 365.25;
  private static final double DAILY_SLOPE_VARIANCE = 0.002;
  private static final double NO_IDEA = 1e6;

  /**
   * How a trend may move, as variances.
   *
   * @param level how far the level wanders in a step
   * @param slope how far the slope wanders in a step
   * @param swing the size of the yearly wave, or zero for none
   */
  record Pace(double level, double slope, double swing) {}

  private final Pace pace;
  private final double anglePerStep;
  private final int size;
  private final double[] mean;
  private final double[] covariance;

  /** What each part of the state adds to the coming value, and its covariance with that value. */
  private final double[] loading;

  private final double[] gain;
  private double expected;
  private double variance;
  private int steps;

  /** How many values in a row were too far above (or, if negative, below) to be believed. */
  private int strain;

  Trend(double level, Pace pace, double stepsPerDay) {
    this.pace = pace;
    anglePerStep = 2 * Math.PI / (DAYS_IN_YEAR * stepsPerDay);
    size = FIRST_WAVE + (pace.swing() > 0 ? 2 * WAVES : 0);
    mean = new double[size];
    covariance = new double[size * size];
    loading = new double[size];
    gain = new double[size];
    mean[LEVEL] = level;
    loading[LEVEL] = 1;
    covariance[LEVEL * size + LEVEL] = 1 + pace.swing();
    // Growth, like the yearly wave, is in proportion to the level.
    double slope =
        pace.swing() > 0 ? DAILY_SLOPE_VARIANCE * (0.1 + pace.swing() / 3) : DAILY_SLOPE_VARIANCE;
    covariance[SLOPE * size + SLOPE] = slope / Math.pow(Math.max(1 / 3.0, stepsPerDay), 2);
    for (int i = FIRST_WAVE; i < size; i++) {
      int wave = i / 2;
      covariance[i * size + i] = pace.swing() / Math.pow(wave, 4);
    }
    predict();
  }

  Trend(Trend other) {
    pace = other.pace;
    anglePerStep = other.anglePerStep;
    size = other.size;
    mean = other.mean.clone();
    covariance = other.covariance.clone();
    loading = other.loading.clone();
    gain = other.gain.clone();
    expected = other.expected;
    variance = other.variance;
    steps = other.steps;
    strain = other.strain;
  }

  double expected() {
    return expected;
  }

  /** The variance of the coming value, noise included. */
  double variance() {
    return variance;
  }

  /** Keeps slope and waves, but learns the level anew. */
  void forgetLevel() {
    covariance[LEVEL * size + LEVEL] += NO_IDEA;
    predict();
  }

  /** Moves a step on. A wild value counts as a moderate one, unless such values keep coming. */
  void advance(double value, double noise) {
    if (!Double.isNaN(value)) {
      double error = value - expected;
      int side = error < 0 ? -1 : 1;
      int run = Math.max(0, side * strain);
      double limit = 3 * noise * Math.sqrt(variance) * (1L << Math.min(run, 60));
      double believed = Robust.clip(error, limit);
      strain = believed == error ? 0 : side * (run + 1);
      for (int i = 0; i < size; i++) {
        double share = gain[i] / variance;
        mean[i] += share * believed;
        for (int j = 0; j < size; j++) {
          covariance[i * size + j] -= share * gain[j];
        }
      }
    } else if (pace.slope() > 1e-6) {
      // A slope that changes quickly is soon out of date, and must not carry a forecast away.
      mean[SLOPE] *= 0.9;
    }
    mean[LEVEL] += mean[SLOPE];
    for (int i = 0; i < size; i++) {
      covariance[LEVEL * size + i] += covariance[SLOPE * size + i];
    }
    for (int i = 0; i < size; i++) {
      covariance[i * size + LEVEL] += covariance[i * size + SLOPE];
    }
    covariance[LEVEL * size + LEVEL] += pace.level();
    covariance[SLOPE * size + SLOPE] += pace.slope();
    steps++;
    predict();
  }

  private void predict() {
    for (int i = FIRST_WAVE; i < size; i += 2) {
      double angle = anglePerStep * steps * i / 2;
      loading[i] = FastMath.cos(angle);
      loading[i + 1] = FastMath.sin(angle);
    }
    expected = 0;
    variance = 1;
    for (int i = 0; i < size; i++) {
      double sum = 0;
      for (int j = 0; j < size; j++) {
        sum += covariance[i * size + j] * loading[j];
      }
      gain[i] = sum;
      expected += mean[i] * loading[i];
      variance += sum * loading[i];
    }
  }
}
