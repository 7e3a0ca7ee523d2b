package dev.nl2sql.analysis.internal.drilldown;

import java.util.stream.IntStream;

/** Decides which causes of a fit are more than noise. */
final class Significance {
  /** The nats that a cause must save beyond the cost of its name. */
  static final double MARGIN = 4;

  /** How many times a cause must outweigh the best slice, or leaf, that stays unnamed. */
  private static final double GAP = 6;

  /** A cause that explains this share of all variation needs no gap. */
  private static final double MAJOR = 0.1;

  /** How many times as far as the background a cause must have moved. */
  private static final double APART = 1.5;

  /** The standard deviations at which one leaf's evidence is capped. */
  private static final double CAP = 3;

  private final Lattice lattice;
  private final Fit empty;
  private final Fit fit;
  private double unexplained = Double.NaN;

  Significance(Lattice lattice, Fit empty, Fit fit) {
    this.lattice = lattice;
    this.empty = empty;
    this.fit = fit;
  }

  /** A slice that merely stayed put while the others moved is no cause. */
  static boolean standsApart(double shift, double background, double factor) {
    return shift * background < 0
        ? Math.abs(shift) > Math.abs(background) / 2
        : Math.abs(shift) > factor * Math.abs(background);
  }

  boolean holdsFor(int cause) {
    double gain = fit.gain(cause);
    double needed = fit.causes().get(cause).cost() + MARGIN;
    if (fit.evidence(gain) <= needed || !standsApart(fit.shift(cause), fit.background(), APART)) {
      return false;
    }
    // Noise has outliers, so a cause needs many leaves, or else must dwarf every other leaf.
    boolean broad = fit.evidence(fit.cappedGain(cause, CAP)) > needed;
    if (!broad && gain <= GAP * fit.largestSquare()) {
      return false;
    }
    return gain > MAJOR * empty.squares() || (!isSlight(cause) && outweighsTheUnnamed(gain));
  }

  /** A move within usual noise is not worth naming beside one that is ten times as large. */
  private boolean isSlight(int cause) {
    double move = Math.abs(fit.shift(cause) - fit.background());
    return move < Fit.USUAL_NOISE
        && IntStream.range(0, fit.causes().size())
            .anyMatch(other -> Math.abs(fit.shift(other)) > 10 * move);
  }

  boolean outweighsTheUnnamed(double gain) {
    return gain > GAP * unexplained();
  }

  /**
   * The most that any slice could still gain beyond chance, inside the causes or outside. It is
   * near zero when noise is independent. Real noise is shared among related leaves, and then this
   * measures how large a slice can look with no reason.
   */
  private double unexplained() {
    if (Double.isNaN(unexplained)) {
      unexplained = Math.max(excess(fit.weights(true)), excess(fit.weights(false)));
    }
    return unexplained;
  }

  private double excess(double[] weights) {
    double[] residuals = fit.weightedResiduals(weights, CAP);
    double most = 0;
    for (Cuboid cuboid : lattice.cuboids()) {
      double[] masses = cuboid.sums(weights);
      double[] sums = cuboid.sums(residuals);
      double chance = 2 * lattice.cost(cuboid) * fit.variance();
      for (int group = 0; group < masses.length; group++) {
        if (sums[group] * sums[group] > (most + chance) * masses[group] && masses[group] > 0) {
          most = sums[group] * sums[group] / masses[group] - chance;
        }
      }
    }
    return most;
  }
}
