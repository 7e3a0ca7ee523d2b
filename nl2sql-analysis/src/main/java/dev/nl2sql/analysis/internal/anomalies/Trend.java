package dev.nl2sql.analysis.internal.anomalies;

/**
 * A Kalman filter's belief about the level and slope at one step, before that step's value is seen.
 * Variances are multiples of the noise's.
 *
 * @param strain how many values in a row were too far above (or, if negative, below) to be believed
 */
record Trend(
    double level,
    double slope,
    double levelVariance,
    double covariance,
    double slopeVariance,
    int strain) {
  private static final double NO_IDEA = 1e6;
  private static final double FIRST_SLOPE_VARIANCE = 0.01;

  /** How far level and slope wander in a step, as variances. */
  record Pace(double level, double slope) {}

  static Trend startingNear(double level) {
    return new Trend(level, 0, 1, 0, FIRST_SLOPE_VARIANCE, 0);
  }

  /** The variance of the next value around the level. */
  double variance() {
    return 1 + levelVariance;
  }

  /** The same slope at a level that is yet to be learnt. */
  Trend unsettled() {
    return new Trend(level, slope, NO_IDEA, 0, slopeVariance, 0);
  }

  /** The belief a step later. A wild value counts as a moderate one, unless it keeps coming. */
  Trend after(double value, double noise, Pace pace) {
    if (Double.isNaN(value)) {
      return moved(level, slope, levelVariance, covariance, slopeVariance, strain, pace);
    }
    double error = value - level;
    int side = error < 0 ? -1 : 1;
    int run = Math.max(0, side * strain);
    double believed =
        Robust.clip(error, Math.scalb(3 * noise * Math.sqrt(variance()), Math.min(run, 60)));
    double levelGain = levelVariance / variance();
    double slopeGain = covariance / variance();
    return moved(
        level + levelGain * believed,
        slope + slopeGain * believed,
        levelGain,
        slopeGain,
        slopeVariance - slopeGain * covariance,
        believed == error ? 0 : side * (run + 1),
        pace);
  }

  private static Trend moved(
      double level,
      double slope,
      double levelVariance,
      double covariance,
      double slopeVariance,
      int strain,
      Pace pace) {
    return new Trend(
        level + slope,
        slope,
        levelVariance + 2 * covariance + slopeVariance + pace.level(),
        covariance + slopeVariance,
        slopeVariance + pace.slope(),
        strain);
  }
}
