package dev.nl2sql.analysis.internal.anomalies;

import java.util.BitSet;

/** The values of a series, and what the search has so far made of them. */
final class History {
  private final double[] values;
  private final BitSet abnormal = new BitSet();
  private final BitSet shifts = new BitSet();
  private final int firstNegative;
  private final int firstFraction;

  History(double[] values) {
    this.values = values;
    int negative = 0;
    while (negative < values.length && !(values[negative] < 0)) {
      negative++;
    }
    int fraction = 0;
    while (fraction < values.length && !(Math.abs(values[fraction] % 1) > 0)) {
      fraction++;
    }
    firstNegative = negative;
    firstFraction = fraction;
  }

  int size() {
    return values.length;
  }

  double value(int step) {
    return values[step];
  }

  boolean isKnown(int step) {
    return !Double.isNaN(values[step]);
  }

  /** The value if it may be learnt from, or else NaN. */
  double ordinary(int step) {
    return abnormal.get(step) ? Double.NaN : values[step];
  }

  /** Marks the steps from one to another, both included. */
  void setAbnormal(int first, int last, boolean value) {
    abnormal.set(first, last + 1, value);
  }

  void startLevelAt(int step) {
    shifts.set(step);
  }

  boolean startsLevel(int step) {
    return shifts.get(step);
  }

  boolean isNonNegativeBefore(int step) {
    return step <= firstNegative;
  }

  boolean isWholeBefore(int step) {
    return step <= firstFraction;
  }
}
