package dev.nl2sql.analysis.internal.drilldown;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The combinations of dimensions that a search tries, fewest dimensions first. */
final class Lattice {
  /** Bounds time and memory: leaves times cuboids. Single dimensions are tried whatever it says. */
  private static final long MAX_CELLS = 10_000_000;

  private static final int MAX_CUBOIDS = 5_000;

  private final List<Cuboid> cuboids = new ArrayList<>();
  private final int[] cuboidsAtDepth;
  private int cutAt;

  Lattice(Leaves leaves, int maxDepth) {
    int dimensions = leaves.dimensions();
    cuboidsAtDepth = new int[dimensions + 1];
    int[][] ordered = new int[dimensions][];
    Arrays.setAll(ordered, dimension -> orderedBy(leaves, dimension));
    List<Cuboid> level = List.of(Cuboid.whole(leaves));
    for (int depth = 1; depth <= Math.min(maxDepth, dimensions); depth++) {
      long planned =
          cuboids.size() + level.stream().mapToLong(parent -> dimensions - next(parent)).sum();
      if (depth > 1 && (planned > MAX_CUBOIDS || planned * leaves.size() > MAX_CELLS)) {
        cutAt = planned > cuboids.size() ? depth - 1 : 0;
        break;
      }
      level = children(level, ordered);
      cuboids.addAll(level);
      cuboidsAtDepth[depth] = level.size();
    }
  }

  List<Cuboid> cuboids() {
    return cuboids;
  }

  /** The depth at which the bound on work stopped the search, or 0 if it did not. */
  int cutAt() {
    return cutAt;
  }

  /** The nats that it takes to name a slice: its depth, its dimensions, then its labels. */
  double cost(Cuboid cuboid) {
    int depth = cuboid.depth();
    return Math.log((double) depth * depth * cuboidsAtDepth[depth] * cuboid.size());
  }

  /** Leaves out a cuboid that splits nothing, as a product's category does not split products. */
  private static List<Cuboid> children(List<Cuboid> parents, int[][] ordered) {
    Map<List<Integer>, Integer> sizes = new HashMap<>();
    parents.forEach(parent -> sizes.put(parent.dimensions(), parent.size()));
    List<Cuboid> children = new ArrayList<>();
    for (Cuboid parent : parents) {
      for (int dimension = next(parent); dimension < ordered.length; dimension++) {
        Cuboid child = parent.splitBy(dimension, ordered[dimension]);
        if (splitsAllParents(child, sizes)) {
          children.add(child);
        }
      }
    }
    return children;
  }

  private static boolean splitsAllParents(Cuboid child, Map<List<Integer>, Integer> sizes) {
    for (int i = 0; i < child.depth(); i++) {
      List<Integer> parent = new ArrayList<>(child.dimensions());
      parent.remove(i);
      if (sizes.getOrDefault(parent, child.size()) == child.size()) {
        return false;
      }
    }
    return true;
  }

  private static int next(Cuboid cuboid) {
    return cuboid.depth() == 0 ? 0 : cuboid.dimensions().get(cuboid.depth() - 1) + 1;
  }

  private static int[] orderedBy(Leaves leaves, int dimension) {
    int[] order = new int[leaves.size()];
    int[] codes = new int[leaves.size()];
    for (int leaf = 0; leaf < order.length; leaf++) {
      order[leaf] = leaf;
      codes[leaf] = leaves.code(dimension, leaf);
    }
    return Rows.sortedBy(order, codes, leaves.labelCount(dimension));
  }
}
