package dev.nl2sql.analysis.internal.drilldown;

import dev.nl2sql.analysis.internal.Robust;
import java.util.stream.IntStream;

/**
 * Splits the change of the whole metric among leaves, exactly. For a ratio, a leaf's rate effect is
 * its change of rate times its actual share of the denominator. Its mix effect is the growth of its
 * denominator beyond the median leaf's, as a share of the whole, times the distance of its expected
 * rate from the overall one.
 */
public final class Effects {
  /** The figures of some leaves. An additive metric has NaN denominators and no mix effect. */
  public record Sum(
      double actual,
      double expected,
      double actualDenominator,
      double expectedDenominator,
      double rate,
      double mix) {
    public double contribution() {
      return rate + mix;
    }
  }

  private final Leaves leaves;
  private final double actualBase;
  private final double growth;
  private final double actual;
  private final double expected;

  public Effects(Leaves leaves) {
    this.leaves = leaves;
    actualBase = leaves.isRatio() ? leaves.total(Leaves.ACTUAL_DENOMINATOR) : 1;
    double expectedBase = leaves.isRatio() ? leaves.total(Leaves.EXPECTED_DENOMINATOR) : 1;
    actual = leaves.total(Leaves.ACTUAL) / actualBase;
    expected = leaves.total(Leaves.EXPECTED) / expectedBase;
    growth = leaves.isRatio() ? medianGrowth(leaves) : 1;
  }

  /** Any factor would add up; with this one, a leaf that kept pace has no mix effect. */
  private static double medianGrowth(Leaves leaves) {
    double[] actual = leaves.figure(Leaves.ACTUAL_DENOMINATOR);
    double[] expected = leaves.figure(Leaves.EXPECTED_DENOMINATOR);
    double[] growths =
        IntStream.range(0, leaves.size())
            .filter(leaf -> actual[leaf] != 0 && expected[leaf] != 0)
            .mapToDouble(leaf -> actual[leaf] / expected[leaf])
            .toArray();
    return growths.length == 0 ? 1 : Robust.median(growths, growths.length);
  }

  /** Whether the whole metric changed by more than rounding. */
  public boolean totalChanged() {
    return Math.abs(totalChange()) > 1e-12 * (Math.abs(actual) + Math.abs(expected));
  }

  public double totalChange() {
    return actual - expected;
  }

  public Sum of(int[] members) {
    double a = sum(Leaves.ACTUAL, members);
    double e = sum(Leaves.EXPECTED, members);
    if (!leaves.isRatio()) {
      return new Sum(a, e, Double.NaN, Double.NaN, a - e, 0);
    }
    double aBase = sum(Leaves.ACTUAL_DENOMINATOR, members);
    double eBase = sum(Leaves.EXPECTED_DENOMINATOR, members);
    double whole = (a - expected * aBase - growth * (e - expected * eBase)) / actualBase;
    double rate = 0;
    for (int leaf : members) {
      rate += excess(leaf) / actualBase;
    }
    return new Sum(ratio(a, aBase), ratio(e, eBase), aBase, eBase, rate, whole - rate);
  }

  /** A leaf's numerator beyond what its expected rate gives; a new leaf is all mix. */
  private double excess(int leaf) {
    double base = leaves.figure(Leaves.EXPECTED_DENOMINATOR, leaf);
    if (base == 0) {
      return 0;
    }
    double rate = leaves.figure(Leaves.EXPECTED, leaf) / base;
    return leaves.figure(Leaves.ACTUAL, leaf)
        - rate * leaves.figure(Leaves.ACTUAL_DENOMINATOR, leaf);
  }

  public static double ratio(double numerator, double denominator) {
    return denominator == 0 ? Double.NaN : numerator / denominator;
  }

  private double sum(int figure, int[] members) {
    double sum = 0;
    for (int leaf : members) {
      sum += leaves.figure(figure, leaf);
    }
    return sum;
  }
}
