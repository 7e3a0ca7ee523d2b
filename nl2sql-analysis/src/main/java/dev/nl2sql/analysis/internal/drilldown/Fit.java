package dev.nl2sql.analysis.internal.drilldown;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A weighted least-squares model of the deviations: the leaves of each cause share one shift, and
 * all the others, the background, share another. A leaf in two causes is left out, because how
 * causes combine is unknown.
 */
final class Fit {
  /** No table is taken to be more exact than this deviation, which is 0.1%. */
  static final double LEAST_NOISE = 0.0005;

  /** Where a table is too small to show its noise, three imagined leaves that are 5% off help. */
  private static final double USUAL_NOISE = 0.025;

  private static final int IMAGINED_LEAVES = 3;
  private static final int BACKGROUND = 0;
  private static final int OVERLAP = -1;

  /** A slice, and by how much naming it lowers the sum of squares. */
  record Cause(Cuboid cuboid, int group, double gain, double cost) {
    boolean holds(int leaf) {
      return cuboid.groupOf(leaf) == group;
    }

    Slice slice() {
      return cuboid.slice(group);
    }
  }

  private final double[] deviations;
  private final double[] weights;
  private final List<Cause> causes;

  /** For each leaf: BACKGROUND, OVERLAP, or its cause, counted from 1. */
  private final int[] owners;

  private final double[] shifts;
  private final double[] masses;
  private final double squares;
  private final int freedom;

  Fit(double[] deviations, double[] weights) {
    this(deviations, weights, List.of(), new int[weights.length]);
  }

  private Fit(double[] deviations, double[] weights, List<Cause> causes, int[] owners) {
    this.deviations = deviations;
    this.weights = weights;
    this.causes = causes;
    this.owners = owners;
    shifts = new double[causes.size() + 1];
    masses = new double[shifts.length];
    int count = 0;
    for (int leaf = 0; leaf < owners.length; leaf++) {
      if (owners[leaf] != OVERLAP && weights[leaf] > 0) {
        shifts[owners[leaf]] += weights[leaf] * deviations[leaf];
        masses[owners[leaf]] += weights[leaf];
        count++;
      }
    }
    for (int owner = 0; owner < shifts.length; owner++) {
      if (masses[owner] > 0) {
        shifts[owner] /= masses[owner];
        count--;
      }
    }
    freedom = count;
    double sum = 0;
    for (int leaf = 0; leaf < owners.length; leaf++) {
      double residual = residual(leaf);
      sum += weights[leaf] * residual * residual;
    }
    squares = sum;
  }

  Fit with(Cause cause) {
    List<Cause> more = new ArrayList<>(causes);
    more.add(cause);
    int[] newOwners = owners.clone();
    for (int leaf = 0; leaf < owners.length; leaf++) {
      if (cause.holds(leaf)) {
        newOwners[leaf] = owners[leaf] == BACKGROUND ? more.size() : OVERLAP;
      }
    }
    return new Fit(deviations, weights, more, newOwners);
  }

  List<Cause> causes() {
    return causes;
  }

  Cause last() {
    return causes.get(causes.size() - 1);
  }

  double squares() {
    return squares;
  }

  int freedom() {
    return freedom;
  }

  double variance() {
    return squares / Math.max(1, freedom) + LEAST_NOISE * LEAST_NOISE;
  }

  double background() {
    return shifts[BACKGROUND];
  }

  double backgroundMass() {
    return masses[BACKGROUND];
  }

  /** The shift of a cause's own leaves; NaN if other causes cover them all. */
  double shift(int cause) {
    return masses[cause + 1] > 0 ? shifts[cause + 1] : Double.NaN;
  }

  double[] residuals() {
    double[] residuals = new double[owners.length];
    Arrays.setAll(residuals, this::residual);
    return residuals;
  }

  /** The weights of the background's leaves, or of those in one cause; zero elsewhere. */
  double[] weights(boolean background) {
    double[] kept = new double[owners.length];
    for (int leaf = 0; leaf < kept.length; leaf++) {
      if (owners[leaf] != OVERLAP && (owners[leaf] == BACKGROUND) == background) {
        kept[leaf] = weights[leaf];
      }
    }
    return kept;
  }

  double[] weightedResiduals(double[] kept) {
    double[] products = new double[owners.length];
    for (int leaf = 0; leaf < products.length; leaf++) {
      products[leaf] = kept[leaf] * residual(leaf);
    }
    return products;
  }

  /** The nats saved by a gain that brought the sum of squares down to this fit's. */
  double evidence(double gain) {
    return evidence(gain, squares, freedom);
  }

  /** The log-likelihood ratio when the noise is unknown; about -log p of a t-test. */
  static double evidence(double gain, double squaresLeft, int freedom) {
    double left = Math.max(0, squaresLeft) + freedom * LEAST_NOISE * LEAST_NOISE;
    double alone = freedom > 0 ? freedom * Math.log1p(gain / left) : 0;
    double imagined = IMAGINED_LEAVES * USUAL_NOISE * USUAL_NOISE;
    double helped = (freedom + IMAGINED_LEAVES) * Math.log1p(gain / (left + imagined));
    return Math.max(alone, helped) / 2;
  }

  private double residual(int leaf) {
    return owners[leaf] == OVERLAP ? 0 : deviations[leaf] - shifts[owners[leaf]];
  }
}
