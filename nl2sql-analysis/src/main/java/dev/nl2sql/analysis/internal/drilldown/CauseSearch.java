package dev.nl2sql.analysis.internal.drilldown;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the shortest description of the deviations. It adds the best slice again and again, and
 * only then decides where to stop, because causes that are not yet named pass for noise and hide
 * each other.
 */
final class CauseSearch {
  static double K(String n, double d) {
    return Double.parseDouble(System.getProperty(n, "" + d));
  }

  private static final int MAX_STEPS = 24;

  /** The search ends after this many slices in a row that do not pay for their names. */
  private static final int PATIENCE = 3;

  /** The nats that a cause must save beyond the cost of its name. */
  private static final double MARGIN = K("margin", 3);

  /** How many times a cause must outweigh the best slice that stays unnamed. */
  private static final double GAP = K("gap", 4);

  /** A cause that explains this share of all variation needs no gap. */
  private static final double MAJOR = K("major", 0.2);

  private final Lattice lattice;
  private final Fit empty;

  private CauseSearch(Lattice lattice, double[] deviations, double[] weights) {
    this.lattice = lattice;
    this.empty = new Fit(deviations, weights);
  }

  static Fit explain(Lattice lattice, Deviations deviations) {
    Noise noise = new Noise(deviations.sizes);
    CauseSearch search = new CauseSearch(lattice, deviations.values, noise.assumedWeights());
    Fit fit = search.select(search.path(null));
    if (noise.canBeFitted()) {
      search = new CauseSearch(lattice, deviations.values, noise.fittedWeights(fit.residuals()));
      fit = search.select(search.path(null));
    }
    return search.reconsider(fit);
  }

  /** Whether the background moved by more than noise. */
  static boolean backgroundMoved(Fit fit) {
    return fit.evidence(fit.background() * fit.background() * fit.backgroundMass()) > MARGIN;
  }

  /** Fits with no cause, one cause, two causes and so on. */
  private List<Fit> path(@Nullable Slice banned) {
    List<Fit> path = new ArrayList<>(List.of(empty));
    Fit fit = empty;
    for (int misses = 0; misses < PATIENCE && path.size() <= MAX_STEPS; ) {
      Fit.Cause next = bestNext(fit, banned);
      if (next == null) {
        break;
      }
      fit = fit.with(next);
      path.add(fit);
      misses = fit.evidence(next.gain()) > next.cost() ? 0 : misses + 1;
    }
    return path;
  }

  private Fit.@Nullable Cause bestNext(Fit fit, @Nullable Slice banned) {
    double[] weights = fit.weights(true);
    double[] residuals = fit.weightedResiduals(weights);
    double whole = fit.backgroundMass();
    Fit.Cause best = null;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (Cuboid cuboid : lattice.cuboids()) {
      double[] masses = cuboid.sums(weights);
      double[] sums = cuboid.sums(residuals);
      int top = -1;
      double topGain = 0;
      for (int group = 0; group < masses.length; group++) {
        double mass = masses[group];
        double rest = whole - mass;
        double sum = sums[group];
        if (mass > 0 && rest > 1e-9 * whole && sum * sum * whole > topGain * mass * rest) {
          double shift = fit.background() + sum / mass;
          if (standsApart(shift, fit.background() - sum / rest, 1)
              && (banned == null || !banned.equals(cuboid.slice(group)))) {
            top = group;
            topGain = sum * sum * whole / (mass * rest);
          }
        }
      }
      double cost = lattice.cost(cuboid);
      double score = Fit.evidence(topGain, fit.squares() - topGain, fit.freedom() - 1) - cost;
      if (top >= 0 && score > bestScore) {
        best = new Fit.Cause(cuboid, top, topGain, cost);
        bestScore = score;
      }
    }
    return best;
  }

  /** A slice that merely stayed put while the others moved is no cause. */
  private static boolean standsApart(double shift, double background, double factor) {
    return shift * background < 0
        ? Math.abs(shift) > Math.abs(background) / 2
        : Math.abs(shift) > factor * Math.abs(background);
  }

  /** The longest fit on the path whose last cause deserves its name. */
  private Fit select(List<Fit> path) {
    for (int steps = path.size() - 1; steps > 0; steps--) {
      Fit fit = path.get(steps);
      Fit.Cause last = fit.last();
      if (fit.evidence(last.gain()) - last.cost() > MARGIN
          && saving(fit, empty) > MARGIN
          && standsApart(fit.shift(steps - 1), fit.background(), 1.5)
          && (last.gain() > MAJOR * empty.squares() || last.gain() > GAP * unexplained(fit))) {
        return fit;
      }
    }
    return empty;
  }

  /** The nats by which one description is shorter than another. */
  private static double saving(Fit fit, Fit other) {
    return fit.evidence(Math.max(0, other.squares() - fit.squares())) - cost(fit) + cost(other);
  }

  private static double cost(Fit fit) {
    return fit.causes().stream().mapToDouble(Fit.Cause::cost).sum();
  }

  /**
   * The most that any slice could still gain beyond chance, inside the causes or outside. It is
   * near zero when noise is independent. Real noise is shared among related leaves and has
   * outliers, and then this measures how large a slice can look with no reason.
   */
  private double unexplained(Fit fit) {
    double most = 0;
    for (boolean background : new boolean[] {true, false}) {
      double[] weights = fit.weights(background);
      double[] residuals = fit.weightedResiduals(weights);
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
    }
    return most;
  }

  private Fit reconsider(Fit fit) {
    return fit;
  }

  static List<Slice> slices(Fit fit) {
    List<Slice> slices = new ArrayList<>();
    for (int i = 0; i < fit.causes().size(); i++) {
      if (!Double.isNaN(fit.shift(i))) {
        slices.add(fit.causes().get(i).slice());
      }
    }
    return slices;
  }
}
