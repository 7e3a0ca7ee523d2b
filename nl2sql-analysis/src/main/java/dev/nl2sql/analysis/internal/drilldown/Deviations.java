package dev.nl2sql.analysis.internal.drilldown;

/**
 * How far each leaf is from its expected value, as (a - e) / (|a| + |e|). That lies between -1 and
 * 1 whatever the signs, is defined when a leaf appears or vanishes, and is the same for all leaves
 * that changed by one factor.
 */
final class Deviations {
  final double[] values;

  /** |a| + |e|; zero where a leaf tells nothing. */
  final double[] sizes;

  private Deviations(int count) {
    values = new double[count];
    sizes = new double[count];
  }

  static Deviations between(double[] actual, double[] expected) {
    Deviations deviations = new Deviations(actual.length);
    for (int leaf = 0; leaf < actual.length; leaf++) {
      deviations.set(leaf, actual[leaf], expected[leaf]);
    }
    return deviations;
  }

  /** Compares a ratio's rates as if the actual and expected denominators were the same. */
  static Deviations ofRates(Leaves leaves) {
    double[] actual = leaves.figure(Leaves.ACTUAL);
    double[] expected = leaves.figure(Leaves.EXPECTED);
    double[] actualBase = leaves.figure(Leaves.ACTUAL_DENOMINATOR);
    double[] expectedBase = leaves.figure(Leaves.EXPECTED_DENOMINATOR);
    boolean countFailures = isMostlySuccesses(leaves);
    Deviations deviations = new Deviations(leaves.size());
    for (int leaf = 0; leaf < actual.length; leaf++) {
      double bases = Math.abs(actualBase[leaf]) + Math.abs(expectedBase[leaf]);
      if (bases > 0) {
        double a = countFailures ? actualBase[leaf] - actual[leaf] : actual[leaf];
        double e = countFailures ? expectedBase[leaf] - expected[leaf] : expected[leaf];
        deviations.set(leaf, a * (expectedBase[leaf] / bases), e * (actualBase[leaf] / bases));
      }
    }
    return deviations;
  }

  /** A proportion's noise follows its rarer outcome: 99% falling to 98% is failures doubling. */
  private static boolean isMostlySuccesses(Leaves leaves) {
    for (int leaf = 0; leaf < leaves.size(); leaf++) {
      double actual = leaves.figure(Leaves.ACTUAL, leaf);
      double expected = leaves.figure(Leaves.EXPECTED, leaf);
      if (Math.min(actual, expected) < 0
          || actual > leaves.figure(Leaves.ACTUAL_DENOMINATOR, leaf)
          || expected > leaves.figure(Leaves.EXPECTED_DENOMINATOR, leaf)) {
        return false;
      }
    }
    return leaves.total(Leaves.EXPECTED) > 0.8 * leaves.total(Leaves.EXPECTED_DENOMINATOR);
  }

  private void set(int leaf, double actual, double expected) {
    double size = Math.abs(actual) + Math.abs(expected);
    if (size > 0) {
      sizes[leaf] = size;
      values[leaf] = (actual - expected) / size;
    }
  }
}
