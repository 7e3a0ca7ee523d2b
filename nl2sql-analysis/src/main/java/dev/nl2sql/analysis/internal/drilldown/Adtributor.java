package dev.nl2sql.analysis.internal.drilldown;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Adtributor (Bhagwan et al., 2014). In each dimension it takes labels, the most surprising first,
 * until they explain most of the change, and it answers with the most surprising dimension.
 */
final class Adtributor {
  private static final double LEAST_SHARE = 0.1;
  private static final double ENOUGH_SHARE = 0.67;
  private static final double ROUNDING = 1e-12;

  private Adtributor() {}

  static List<Slice> find(Leaves leaves, Lattice lattice) {
    Effects effects = new Effects(leaves);
    if (!effects.totalChanged()) {
      return List.of();
    }
    double[] shares = new double[leaves.size()];
    Arrays.setAll(
        shares, leaf -> effects.of(new int[] {leaf}).contribution() / effects.totalChange());
    List<Slice> best = List.of();
    double bestSurprise = ROUNDING;
    for (Cuboid cuboid : lattice.cuboids()) {
      double[] share = cuboid.sums(shares);
      double[] surprise = surprises(leaves, cuboid);
      List<Integer> candidates =
          IntStream.range(0, cuboid.size())
              .filter(group -> share[group] > LEAST_SHARE)
              .boxed()
              .sorted(Comparator.comparingDouble(group -> -surprise[group]))
              .toList();
      List<Slice> taken = new ArrayList<>();
      double explained = 0;
      double totalSurprise = 0;
      for (int i = 0; i < candidates.size() && explained < ENOUGH_SHARE; i++) {
        int group = candidates.get(i);
        taken.add(cuboid.slice(group));
        explained += share[group];
        totalSurprise += surprise[group];
      }
      if (explained >= ENOUGH_SHARE && totalSurprise > bestSurprise) {
        best = taken;
        bestSurprise = totalSurprise;
      }
    }
    return best;
  }

  /** Each label's part of the Jensen-Shannon divergence; a ratio adds that of both measures. */
  private static double[] surprises(Leaves leaves, Cuboid cuboid) {
    double[] surprises = new double[cuboid.size()];
    for (int figure = 0; figure < (leaves.isRatio() ? 4 : 2); figure += 2) {
      double[] p = distribution(cuboid.sums(leaves.figure(figure)));
      double[] q = distribution(cuboid.sums(leaves.figure(figure + 1)));
      for (int group = 0; group < surprises.length; group++) {
        double mean = (p[group] + q[group]) / 2;
        surprises[group] += (divergence(p[group], mean) + divergence(q[group], mean)) / 2;
      }
    }
    return surprises;
  }

  private static double[] distribution(double[] sums) {
    double total = Arrays.stream(sums).map(Math::abs).sum();
    return Arrays.stream(sums).map(sum -> total == 0 ? 0 : Math.abs(sum) / total).toArray();
  }

  private static double divergence(double p, double mean) {
    return p == 0 ? 0 : p * Math.log(p / mean);
  }
}
