package dev.nl2sql.analysis;

import dev.nl2sql.analysis.internal.drilldown.Effects;
import dev.nl2sql.analysis.internal.drilldown.Leaves;
import dev.nl2sql.analysis.internal.drilldown.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out the figures that support a drill-down's answer. */
final class Segments {
  private final List<String> dimensions;
  private final Leaves leaves;
  private final Effects effects;
  private final @Nullable Histories histories;

  Segments(Breakdown breakdown, Leaves leaves) {
    this.dimensions = breakdown.dimensions();
    this.leaves = leaves;
    this.effects = new Effects(leaves);
    this.histories = breakdown.histories();
  }

  Segment of(Slice slice) {
    return segment(slice, slice.members(leaves));
  }

  Segment outside(List<Slice> slices) {
    return segment(Slice.ALL, Slice.ALL.membersOutside(slices, leaves));
  }

  Cause cause(Slice slice) {
    Segment segment = of(slice);
    List<Segment> siblings = new ArrayList<>();
    slice.codes().forEach((dimension, code) -> siblings.addAll(siblings(slice, dimension, code)));
    return new Cause(segment, kind(segment), siblings);
  }

  private Cause.Kind kind(Segment segment) {
    if (!leaves.isRatio()) {
      return Cause.Kind.AMOUNT;
    }
    return Math.abs(segment.mixEffect()) > Math.abs(segment.rateEffect())
        ? Cause.Kind.MIX
        : Cause.Kind.RATE;
  }

  private List<Segment> siblings(Slice slice, int dimension, int ownCode) {
    record Sibling(int code, double weight) {}
    int[] family = slice.without(dimension).members(leaves);
    int[] counts = new int[leaves.labelCount(dimension)];
    for (int leaf : family) {
      counts[leaves.code(dimension, leaf)]++;
    }
    int[][] members = new int[counts.length][];
    Arrays.setAll(members, code -> new int[counts[code]]);
    for (int leaf : family) {
      int code = leaves.code(dimension, leaf);
      members[code][members[code].length - counts[code]--] = leaf;
    }
    return IntStream.range(0, members.length)
        .filter(code -> code != ownCode && members[code].length > 0)
        .mapToObj(code -> new Sibling(code, effects.of(members[code]).contribution()))
        .sorted(Comparator.comparingDouble(sibling -> -Math.abs(sibling.weight())))
        .limit(Cause.MAX_SIBLINGS)
        .map(sibling -> segment(slice.with(dimension, sibling.code()), members[sibling.code()]))
        .toList();
  }

  private Segment segment(Slice slice, int[] members) {
    Map<String, String> where = new LinkedHashMap<>();
    slice
        .codes()
        .forEach(
            (dimension, code) ->
                where.put(dimensions.get(dimension), leaves.label(dimension, code)));
    Effects.Sum sum = effects.of(members);
    // Adding zero turns -0.0 into 0.0.
    double share =
        effects.totalChanged() ? sum.contribution() / effects.totalChange() + 0.0 : Double.NaN;
    return new Segment(where, sum, share, histories == null ? null : histories.trend(members));
  }
}
