package dev.nl2sql.analysis.internal.drilldown;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The leaves grouped by some of the dimensions. Each group is a slice that holds a leaf. */
final class Cuboid {
  private final Leaves leaves;
  private final List<Integer> dimensions;
  private final int[] groupOfLeaf;
  private final int[] leafOfGroup;

  private Cuboid(Leaves leaves, List<Integer> dimensions, int[] groupOfLeaf, int[] leafOfGroup) {
    this.leaves = leaves;
    this.dimensions = dimensions;
    this.groupOfLeaf = groupOfLeaf;
    this.leafOfGroup = leafOfGroup;
  }

  static Cuboid whole(Leaves leaves) {
    return new Cuboid(leaves, List.of(), new int[leaves.size()], new int[1]);
  }

  /** Splits the groups by one more dimension, given the leaves in the order of its labels. */
  Cuboid splitBy(int dimension, int[] orderedLeaves) {
    int[] groups = new int[groupOfLeaf.length];
    int[] examples = new int[groupOfLeaf.length];
    int[] latestCode = new int[size()];
    int[] latestChild = new int[size()];
    Arrays.fill(latestCode, -1);
    int count = 0;
    for (int leaf : orderedLeaves) {
      int parent = groupOfLeaf[leaf];
      int code = leaves.code(dimension, leaf);
      if (latestCode[parent] != code) {
        latestCode[parent] = code;
        latestChild[parent] = count;
        examples[count++] = leaf;
      }
      groups[leaf] = latestChild[parent];
    }
    List<Integer> more = new ArrayList<>(dimensions);
    more.add(dimension);
    return new Cuboid(leaves, List.copyOf(more), groups, Arrays.copyOf(examples, count));
  }

  List<Integer> dimensions() {
    return dimensions;
  }

  int depth() {
    return dimensions.size();
  }

  int size() {
    return leafOfGroup.length;
  }

  int groupOf(int leaf) {
    return groupOfLeaf[leaf];
  }

  /** Each group's sum of a value that every leaf has. */
  double[] sums(double[] values) {
    double[] sums = new double[size()];
    for (int leaf = 0; leaf < values.length; leaf++) {
      sums[groupOfLeaf[leaf]] += values[leaf];
    }
    return sums;
  }

  Slice slice(int group) {
    Slice slice = Slice.ALL;
    for (int dimension : dimensions) {
      slice = slice.with(dimension, leaves.code(dimension, leafOfGroup[group]));
    }
    return slice;
  }
}
