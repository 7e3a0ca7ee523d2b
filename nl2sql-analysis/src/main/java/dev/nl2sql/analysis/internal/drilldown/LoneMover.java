package dev.nl2sql.analysis.internal.drilldown;

import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Reads a table of two or three leaves. They leave almost nothing to estimate noise from, so the
 * search can pass over a change that anyone would point at.
 */
final class LoneMover {
  private static final int MAX_LEAVES = 3;

  /** The deviation of a change by about a tenth. */
  private static final double LEAST_MOVE = 0.045;

  private static final double APART = 2;

  private LoneMover() {}

  /** The leaf that moved far more than each other one, both in proportion and in amount. */
  static Optional<Slice> find(Lattice lattice, Deviations deviations) {
    int count = deviations.values.length;
    if (count < 2 || count > MAX_LEAVES) {
      return Optional.empty();
    }
    return IntStream.range(0, count)
        .filter(leaf -> others(leaf, count).allMatch(other -> dwarfs(deviations, leaf, other)))
        .boxed()
        .findFirst()
        .flatMap(leaf -> sliceOf(lattice, leaf, count));
  }

  private static boolean dwarfs(Deviations deviations, int leaf, int other) {
    double move = Math.abs(deviations.values[leaf]);
    double otherMove = Math.abs(deviations.values[other]);
    return deviations.sizes[other] > 0
        && move > LEAST_MOVE + APART * otherMove
        && move * deviations.sizes[leaf] > APART * otherMove * deviations.sizes[other];
  }

  /** The shortest name that only this leaf has. */
  private static Optional<Slice> sliceOf(Lattice lattice, int leaf, int count) {
    return lattice.cuboids().stream()
        .filter(c -> others(leaf, count).allMatch(other -> c.groupOf(other) != c.groupOf(leaf)))
        .findFirst()
        .map(cuboid -> cuboid.slice(cuboid.groupOf(leaf)));
  }

  private static IntStream others(int leaf, int count) {
    return IntStream.range(0, count).filter(other -> other != leaf);
  }
}
