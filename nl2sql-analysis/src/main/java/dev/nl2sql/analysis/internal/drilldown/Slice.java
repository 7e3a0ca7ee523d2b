package dev.nl2sql.analysis.internal.drilldown;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The leaves that have given labels in some dimensions: label codes by dimension. */
public record Slice(SortedMap<Integer, Integer> codes) {
  public static final Slice ALL = new Slice(Collections.emptySortedMap());

  public Slice with(int dimension, int code) {
    SortedMap<Integer, Integer> narrowed = new TreeMap<>(codes);
    narrowed.put(dimension, code);
    return new Slice(narrowed);
  }

  public Slice without(int dimension) {
    SortedMap<Integer, Integer> widened = new TreeMap<>(codes);
    widened.remove(dimension);
    return new Slice(widened);
  }

  /** The indexes of the slice's leaves, ascending. */
  public int[] members(Leaves leaves) {
    int[] members = new int[leaves.size()];
    Arrays.setAll(members, leaf -> leaf);
    int count = members.length;
    for (Map.Entry<Integer, Integer> term : codes.entrySet()) {
      int dimension = term.getKey();
      int code = term.getValue();
      int kept = 0;
      for (int i = 0; i < count; i++) {
        if (leaves.code(dimension, members[i]) == code) {
          members[kept++] = members[i];
        }
      }
      count = kept;
    }
    return Arrays.copyOf(members, count);
  }

  /** The slice's leaves that are in none of the other slices. */
  public int[] membersOutside(List<Slice> others, Leaves leaves) {
    boolean[] taken = new boolean[leaves.size()];
    for (Slice other : others) {
      for (int leaf : other.members(leaves)) {
        taken[leaf] = true;
      }
    }
    return Arrays.stream(members(leaves)).filter(leaf -> !taken[leaf]).toArray();
  }
}
