package dev.nl2sql.analysis.internal.anomalies;

/** A forecast of one step: a centre, and the standard deviation on each side, on some scale. */
record Expectation(Transform transform, double centre, double below, double above) {
  static final Expectation UNKNOWN = new Expectation(Transform.NONE, Double.NaN, 1, 1);

  /** Even after a flawless past, a change of a thousandth, or of one in a count, is no incident. */
  static double leastDeviation(double expected, boolean whole) {
    return Math.max(Math.abs(expected) / 1000, whole ? 0.7 : 1e-12);
  }

  /** How many deviations a value lies from the centre; NaN if either is unknown. */
  double surprise(double value) {
    double distance = transform.apply(value) - centre;
    return distance / (distance < 0 ? below : above);
  }

  double valueAt(double surprise) {
    return transform.invert(centre + surprise * (surprise < 0 ? below : above));
  }
}
