package dev.nl2sql.analysis.internal.anomalies;

import java.util.BitSet;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The values of a series, and what the search has so far made of them. */
final class History {
  private final double[] values;
  private final BitSet abnormal = new BitSet();
  private final BitSet shiftStarts = new BitSet();
  private final NavigableMap<Integer, double[]> shifts = new TreeMap<>();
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

  boolean isAbnormal(int step) {
    return abnormal.get(step);
  }

  /** Marks the steps from one to another, both included. */
  void setAbnormal(int first, int last, boolean value) {
    abnormal.set(first, last + 1, value);
  }

  /** Records a level shift, with the values that the old level would have had from there. */
  void startLevelAt(int step, double[] unshifted) {
    shiftStarts.set(step);
    shifts.put(step, unshifted);
  }

  /** How far level shifts have moved each step of a window since its start, on some scale. */
  double[] shiftsWithin(int from, int length, Transform transform) {
    double[] moved = new double[length];
    shifts
        .subMap(from, from + length)
        .forEach(
            (start, unshifted) -> {
              double size =
                  IntStream.range(0, unshifted.length)
                      .filter(i -> isKnown(start + i))
                      .mapToDouble(
                          i -> transform.apply(values[start + i]) - transform.apply(unshifted[i]))
                      .average()
                      .orElse(0);
              for (int i = start - from; i < length; i++) {
                moved[i] += size;
              }
            });
    return moved;
  }

  boolean startsLevel(int step) {
    return shiftStarts.get(step);
  }

  boolean isNonNegativeBefore(int step) {
    return step <= firstNegative;
  }

  boolean isWholeBefore(int step) {
    return step <= firstFraction;
  }
}
