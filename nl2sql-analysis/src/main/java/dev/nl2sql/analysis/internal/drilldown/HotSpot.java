package dev.nl2sql.analysis.internal.drilldown;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * HotSpot (Sun et al., 2018). A set of slices from one cuboid scores by how much nearer the actual
 * values come if its leaves share its change in proportion to their expected values. The paper
 * samples sets by a random tree search; this grows them best slice first, which is deterministic.
 */
final class HotSpot {
  private static final int MAX_SET = 10;

  /** A longer answer must score this much higher. */
  private static final double PARSIMONY = 0.02;

  /** The sums from which a set's score follows. */
  private record Moments(double a, double e, double aa, double ae, double ee) {
    Moments plus(Moments other) {
      return new Moments(a + other.a, e + other.e, aa + other.aa, ae + other.ae, ee + other.ee);
    }

    double squares() {
      return aa - 2 * ae + ee;
    }

    /** The squared distance that the ripple removes. With nothing expected, it removes all. */
    double gain() {
      double factor = a / e;
      return ee == 0 ? aa : e == 0 ? 0 : squares() - (aa - 2 * factor * ae + factor * factor * ee);
    }
  }

  private HotSpot() {}

  static List<Slice> find(Leaves leaves, Lattice lattice) {
    double[] a = leaves.figure(Leaves.ACTUAL);
    double[] e = new double[a.length];
    Arrays.setAll(e, leaf -> expected(leaves, leaf));
    double[][] products = {a, e, times(a, a), times(a, e), times(e, e)};
    Moments all = moments(Cuboid.whole(leaves), products)[0];
    if (all.squares() <= 1e-12 * all.ee()) {
      return List.of();
    }
    List<Slice> best = List.of();
    // The empty answer stands for a change of everything by one factor.
    double bestScore = all.ee() == 0 ? 1 : score(all, all);
    for (Cuboid cuboid : lattice.cuboids()) {
      Moments[] groups = moments(cuboid, products);
      List<Integer> ranked =
          IntStream.range(0, groups.length)
              .boxed()
              .sorted(Comparator.comparingDouble(group -> -groups[group].gain()))
              .limit(MAX_SET)
              .toList();
      List<Slice> set = new ArrayList<>();
      Moments sum = new Moments(0, 0, 0, 0, 0);
      for (int group : ranked) {
        Moments larger = sum.plus(groups[group]);
        if (score(larger, all) > score(sum, all) + PARSIMONY) {
          sum = larger;
          set.add(cuboid.slice(group));
        }
      }
      if (score(sum, all) > bestScore + PARSIMONY) {
        best = set;
        bestScore = score(sum, all);
      }
    }
    return best;
  }

  private static double score(Moments set, Moments all) {
    return Math.max(0, 1 - Math.sqrt(Math.max(0, 1 - set.gain() / all.squares())));
  }

  /** For a ratio, the numerator that the expected rate gives on the actual denominator. */
  private static double expected(Leaves leaves, int leaf) {
    double expected = leaves.figure(Leaves.EXPECTED, leaf);
    if (!leaves.isRatio()) {
      return expected;
    }
    double base = leaves.figure(Leaves.EXPECTED_DENOMINATOR, leaf);
    return base == 0
        ? leaves.figure(Leaves.ACTUAL, leaf)
        : expected / base * leaves.figure(Leaves.ACTUAL_DENOMINATOR, leaf);
  }

  private static Moments[] moments(Cuboid cuboid, double[][] products) {
    double[][] sums = Arrays.stream(products).map(cuboid::sums).toArray(double[][]::new);
    Moments[] moments = new Moments[cuboid.size()];
    Arrays.setAll(
        moments, i -> new Moments(sums[0][i], sums[1][i], sums[2][i], sums[3][i], sums[4][i]));
    return moments;
  }

  private static double[] times(double[] x, double[] y) {
    return IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).toArray();
  }
}
