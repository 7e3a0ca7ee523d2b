package dev.nl2sql.analysis.internal.drilldown;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.hipparchus.util.CombinatoricsUtils;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the shortest description of the deviations. It adds the best slice again and again, and
 * only then decides where to stop, because causes that are not yet named pass for noise and hide
 * each other.
 */
final class CauseSearch {
  private static final int MAX_STEPS = 24;

  /** The search ends after this many slices in a row that do not pay for their names. */
  private static final int PATIENCE = 3;

  /** How many of the first causes get a search without them. */
  private static final int MAX_RETRIES = 3;

  /** The share of a slice that a finer answer must find unmoved. */
  private static final double LEAST_CLEARED = 0.1;

  private final Lattice lattice;
  private final Fit empty;

  private CauseSearch(Lattice lattice, double[] deviations, double[] weights) {
    this.lattice = lattice;
    this.empty = new Fit(deviations, weights);
  }

  static Finding find(Lattice lattice, Deviations deviations) {
    Noise noise = new Noise(deviations.sizes);
    CauseSearch search = new CauseSearch(lattice, deviations.values, noise.assumedWeights());
    Fit fit = search.run(Set.of());
    if (noise.canBeFitted()) {
      search = new CauseSearch(lattice, deviations.values, noise.fittedWeights(fit.residuals()));
      fit = search.run(Set.of());
    }
    Finding finding = search.finding(search.reconsider(fit));
    if (!finding.causes().isEmpty()) {
      return finding;
    }
    return LoneMover.find(lattice, deviations)
        .map(slice -> new Finding(List.of(slice), false, lattice.cutAt()))
        .orElse(finding);
  }

  /** The longest fit on the greedy path whose last cause deserves its name. */
  private Fit run(Set<Slice> banned) {
    Deque<Fit> path = new ArrayDeque<>();
    Fit latest = empty;
    int misses = 0;
    while (misses < PATIENCE && path.size() < MAX_STEPS) {
      Fit.Term next = bestNext(latest, banned);
      if (next == null) {
        break;
      }
      latest = latest.with(next);
      misses = latest.evidence(latest.gain(path.size())) > next.cost() ? 0 : misses + 1;
      path.push(latest);
    }
    for (Fit fit : path) {
      int count = fit.causes().size();
      if (saving(fit, empty) > Significance.MARGIN * Math.sqrt(count)
          && significance(fit).holdsFor(count - 1)) {
        return fit;
      }
    }
    return empty;
  }

  private Fit.@Nullable Term bestNext(Fit fit, Set<Slice> banned) {
    double[] weights = fit.weights(true);
    double[] residuals = fit.weightedResiduals(weights, Double.POSITIVE_INFINITY);
    double whole = fit.backgroundMass();
    double background = fit.background();
    Fit.Term best = null;
    double bestScore = Double.NEGATIVE_INFINITY;
    for (Cuboid cuboid : lattice.cuboids()) {
      double[] masses = cuboid.sums(weights);
      double[] sums = cuboid.sums(residuals);
      int top = -1;
      double gain = 0;
      for (int group = 0; group < masses.length; group++) {
        double mass = masses[group];
        double rest = whole - mass;
        double sum = sums[group];
        if (sum * sum * whole > gain * mass * rest
            && mass > 0
            && rest > 1e-9 * whole
            && Significance.standsApart(background + sum / mass, background - sum / rest, 1)
            && (banned.isEmpty() || !banned.contains(cuboid.slice(group)))) {
          top = group;
          gain = sum * sum * whole / (mass * rest);
        }
      }
      double cost = lattice.cost(cuboid);
      double score = Fit.evidence(gain, fit.squares() - gain, fit.freedom() - 1) - cost;
      if (top >= 0 && score > bestScore) {
        best = new Fit.Term(cuboid, top, cost);
        bestScore = score;
      }
    }
    return best;
  }

  /**
   * Greed takes a whole slice when most of it moved. If doing without a cause halves what is left
   * to explain, the finer answer is the true one, provided that it clears a part of the slice.
   */
  private Fit reconsider(Fit first) {
    Fit best = first;
    Set<Slice> banned = new HashSet<>();
    for (Fit.Term term : first.causes().stream().limit(MAX_RETRIES).toList()) {
      if (best.causeSquares() <= best.squares() / 2) {
        break;
      }
      banned.add(term.slice());
      Fit other = run(banned);
      if (other.squares() < best.squares() / 2
          && other.backgroundShare(term) > LEAST_CLEARED
          && saving(other, best) > Significance.MARGIN
          && significance(other).outweighsTheUnnamed(best.squares() - other.squares())) {
        best = other;
      } else {
        banned.remove(term.slice());
      }
    }
    return best;
  }

  private Finding finding(Fit fit) {
    Significance significance = significance(fit);
    int[] held = IntStream.range(0, fit.causes().size()).filter(significance::holdsFor).toArray();
    List<Slice> slices =
        Arrays.stream(held)
            .filter(cause -> Arrays.stream(held).noneMatch(other -> absorbs(fit, other, cause)))
            .mapToObj(cause -> fit.causes().get(cause).slice())
            .toList();
    double moved = fit.background() * fit.background() * fit.backgroundMass();
    return new Finding(slices, fit.evidence(moved) > Significance.MARGIN, lattice.cutAt());
  }

  /** The worst part of a cause is no cause of its own, unless it moved several times as far. */
  private static boolean absorbs(Fit fit, int whole, int part) {
    double inner = fit.shift(part) - fit.background();
    double outer = fit.shift(whole) - fit.background();
    return whole > part && outer / inner > 1.0 / 3 && fit.liesWithin(part, fit.causes().get(whole));
  }

  private Significance significance(Fit fit) {
    return new Significance(lattice, empty, fit);
  }

  /** The nats by which one description is shorter than another. */
  private static double saving(Fit fit, Fit other) {
    return fit.evidence(Math.max(0, other.squares() - fit.squares())) - cost(fit) + cost(other);
  }

  /** The order of the causes needs no naming. */
  private static double cost(Fit fit) {
    return fit.causes().stream().mapToDouble(Fit.Term::cost).sum()
        - CombinatoricsUtils.factorialLog(fit.causes().size());
  }
}
