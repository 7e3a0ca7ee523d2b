package dev.nl2sql.analysis.internal.drilldown;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A weighted least-squares model of the deviations: the leaves of each cause share one shift, and
 * all the others, the background, share another. A leaf in two causes is left out, because how
 * causes combine is unknown; but a cause that lies wholly within a later one keeps its leaves.
 */
final class Fit {
  /** No table is taken to be more exact than this deviation, which is 0.1%. */
  static final double LEAST_NOISE = 0.0005;

  /** Where a table is too small to show its noise, three imagined leaves that are 5% off help. */
  static final double USUAL_NOISE = 0.025;

  private static final int IMAGINED_LEAVES = 3;
  private static final int BACKGROUND = 0;
  private static final int OVERLAP = -1;

  /** A slice, and the nats that it takes to name it. */
  record Term(Cuboid cuboid, int group, double cost) {
    boolean holds(int leaf) {
      return cuboid.groupOf(leaf) == group;
    }

    Slice slice() {
      return cuboid.slice(group);
    }
  }

  private final double[] deviations;
  private final double[] weights;
  private final List<Term> causes;

  /** For each leaf: BACKGROUND, OVERLAP, or its cause, counted from 1. */
  private final int[] owners;

  private final double[] shifts;
  private final double[] masses;
  private final double squares;
  private final double causeSquares;
  private final double largestSquare;
  private final int freedom;

  Fit(double[] deviations, double[] weights) {
    this(deviations, weights, List.of(), new int[weights.length]);
  }

  private Fit(double[] deviations, double[] weights, List<Term> causes, int[] owners) {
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
    double within = 0;
    double largest = 0;
    for (int leaf = 0; leaf < owners.length; leaf++) {
      double residual = residual(leaf);
      double square = weights[leaf] * residual * residual;
      sum += square;
      if (owners[leaf] != BACKGROUND) {
        within += square;
      } else if (square > largest) {
        largest = square;
      }
    }
    squares = sum;
    causeSquares = within;
    largestSquare = largest;
  }

  Fit with(Term cause) {
    List<Term> more = new ArrayList<>(causes);
    more.add(cause);
    boolean[] reachesOutside = new boolean[more.size()];
    for (int leaf = 0; leaf < owners.length; leaf++) {
      if (owners[leaf] != OVERLAP && weights[leaf] > 0 && !cause.holds(leaf)) {
        reachesOutside[owners[leaf]] = true;
      }
    }
    int[] newOwners = owners.clone();
    for (int leaf = 0; leaf < owners.length; leaf++) {
      if (cause.holds(leaf) && owners[leaf] == BACKGROUND) {
        newOwners[leaf] = more.size();
      } else if (cause.holds(leaf) && owners[leaf] != OVERLAP && reachesOutside[owners[leaf]]) {
        newOwners[leaf] = OVERLAP;
      }
    }
    return new Fit(deviations, weights, more, newOwners);
  }

  /** Whether a slice holds all of a cause's own leaves. */
  boolean liesWithin(int cause, Term term) {
    return IntStream.range(0, owners.length)
        .allMatch(leaf -> owners[leaf] != cause + 1 || weights[leaf] == 0 || term.holds(leaf));
  }

  List<Term> causes() {
    return causes;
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

  double shift(int cause) {
    return shifts[cause + 1];
  }

  /** By how much a cause lowers the sum of squares. */
  double gain(int cause) {
    return gain(cause, shift(cause) - background());
  }

  /** The gain if no leaf counts for more than so many standard deviations. */
  double cappedGain(int cause, double cap) {
    double limit = cap * Math.sqrt(variance());
    double sum = 0;
    for (int leaf = 0; leaf < owners.length; leaf++) {
      if (owners[leaf] == cause + 1) {
        double root = Math.sqrt(weights[leaf]);
        sum += root * Math.max(-limit, Math.min(limit, root * (deviations[leaf] - background())));
      }
    }
    return gain(cause, sum / masses[cause + 1]);
  }

  private double gain(int cause, double distance) {
    double mass = masses[cause + 1];
    return distance * distance * mass * backgroundMass() / (mass + backgroundMass());
  }

  /** The largest square of one leaf of the background. */
  double largestSquare() {
    return largestSquare;
  }

  /** The part of the sum of squares that lies within the causes. */
  double causeSquares() {
    return causeSquares;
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

  /** Weight times residual, with no leaf counting for more than so many standard deviations. */
  double[] weightedResiduals(double[] kept, double cap) {
    double limit = cap * cap * variance();
    double[] products = new double[owners.length];
    for (int leaf = 0; leaf < products.length; leaf++) {
      double residual = residual(leaf);
      double product = kept[leaf] * residual;
      products[leaf] =
          product * residual > limit
              ? Math.copySign(Math.sqrt(limit * kept[leaf]), product)
              : product;
    }
    return products;
  }

  /** The share of a slice's weight that is in the background. */
  double backgroundShare(Term term) {
    double all = 0;
    double background = 0;
    for (int leaf = 0; leaf < owners.length; leaf++) {
      if (term.holds(leaf)) {
        all += weights[leaf];
        background += owners[leaf] == BACKGROUND ? weights[leaf] : 0;
      }
    }
    return background / all;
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
