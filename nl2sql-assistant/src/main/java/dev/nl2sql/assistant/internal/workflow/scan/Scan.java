package dev.nl2sql.assistant.internal.workflow.scan;

import dev.nl2sql.assistant.internal.workflow.data.Cube;
import dev.nl2sql.assistant.internal.workflow.data.Label;
import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.internal.time.Grain;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the segment, and the days, that moved furthest apart from the rest.
 *
 * <p>A segment's evidence must pay for naming it, so the more segments and days are searched the
 * more it takes. It is then measured in the same way in each earlier period: what often moves like
 * this, such as a seasonal category, is not unusual.
 */
public final class Scan {
  /** What is compared. */
  public enum Mode {
    AMOUNT,
    /** Amounts over weights. */
    LEVEL,
    /** A ratio's denominator, as an amount. */
    WEIGHT
  }

  /**
   * A segment that stands out.
   *
   * @param usual its amount had it stayed as before
   * @param share its usual share of an amount, or NaN
   * @param score its evidence in standard deviations
   */
  public record Hit(
      Segment segment,
      Cube cube,
      Span span,
      double actual,
      double usual,
      double share,
      double score) {}

  /**
   * What is known before the search.
   *
   * @param least the share of the total that a segment must move it by
   * @param direction the way of the change in question, or 0
   * @param gap by how much the total's amount is known to be off, or NaN
   */
  public record Prior(double least, double direction, double gap) {
    /** A move against the change takes more evidence, and one that would explain it less. */
    double cost(double move) {
      if (move * direction < 0) {
        return THRESHOLD;
      }
      return move / gap >= 0.5 ? -THRESHOLD / 2 : 0;
    }
  }

  /** With the cost of the names, this leaves about one false alarm in some hundreds of searches. */
  private static final double THRESHOLD = 12;

  private static final int MAX_DEPTH = 3;
  private static final int SHORTLIST = 40;

  /** The values that a field is taken to have if only its largest were read. */
  private static final int MANY = 1_000;

  private record Candidate(
      Segment segment,
      Cube cube,
      Contrast contrast,
      Tally part,
      Tally rest,
      Stretch stretch,
      Contrast.Reading reading,
      double cost) {
    /** A narrower segment must explain clearly more, however strong the evidence is. */
    double merit(double inflation) {
      return reading.evidence() * (1 - 0.03 * segment.where().size()) / inflation - cost;
    }
  }

  private final Mode mode;
  private final Span period;
  private final Prior prior;
  private final List<Candidate> shortlist = new ArrayList<>();

  private Scan(Mode mode, Span period, Prior prior) {
    this.mode = mode;
    this.period = period;
    this.prior = prior;
  }

  /** Searches cubes that end with the period. */
  public static Optional<Hit> best(List<Cube> cubes, Mode mode, Span period, Prior prior) {
    Scan scan = new Scan(mode, period, prior);
    long fields = cubes.stream().flatMap(cube -> cube.fields().stream()).distinct().count();
    cubes.stream()
        .filter(cube -> cube.leaves().size() > 1)
        .forEach(cube -> scan.search(cube, 2 * Math.max(1, Math.log(fields / 2.0))));
    return scan.choose();
  }

  private void search(Cube cube, double costOfField) {
    Series any = cube.leaves().values().iterator().next();
    Map<List<Label>, Tally> leaves = new LinkedHashMap<>();
    cube.leaves().forEach((labels, leaf) -> leaves.put(labels, Tally.of(leaf, mode)));
    int from = any.index(period.first());
    int to = any.index(period.last());
    Contrast contrast = new Contrast(leaves.values(), mode, any.grain(), from);
    List<Stretch> stretches = Stretch.within(from, to);
    double material = prior.least() * contrast.total().size() / Math.max(1, from) * (to - from + 1);

    for (int mask = 1; mask < 1 << cube.fields().size(); mask++) {
      if (Integer.bitCount(mask) > MAX_DEPTH) {
        continue;
      }
      int[] axes = BitSet.valueOf(new long[] {mask}).stream().toArray();
      Map<List<Label>, Tally> parts = new LinkedHashMap<>();
      leaves.forEach(
          (labels, leaf) ->
              parts
                  .computeIfAbsent(
                      IntStream.of(axes).mapToObj(labels::get).toList(),
                      unused -> new Tally(any.size()))
                  .add(leaf, 1));
      double cost = axes.length * costOfField;
      for (int axis : axes) {
        long values = leaves.keySet().stream().map(labels -> labels.get(axis)).distinct().count();
        cost += 2 * Math.log(cube.lumped() ? MANY : Math.max(2, (double) values));
      }
      for (Map.Entry<List<Label>, Tally> part : parts.entrySet()) {
        boolean lump = cube.lumped() && part.getKey().get(0).value() == null;
        if (parts.size() > 1 && !lump && couldMatter(part.getValue(), from, to, material)) {
          Segment segment = Segment.ALL;
          for (int i = 0; i < axes.length; i++) {
            segment = segment.and(Segment.of(cube.fields().get(axes[i]), part.getKey().get(i)));
          }
          consider(segment, cube, contrast, part.getValue(), stretches, cost, material);
        }
      }
      shortlist.sort(Comparator.comparingDouble(candidate -> -candidate.merit(1)));
      shortlist.subList(Math.min(SHORTLIST, shortlist.size()), shortlist.size()).clear();
    }
  }

  private static boolean couldMatter(Tally part, int from, int to, double material) {
    double usual = part.size() / Math.max(1, from) * (to - from + 1);
    return Math.max(Math.abs(part.amount(from, to)), 3 * usual) >= material;
  }

  private void consider(
      Segment segment,
      Cube cube,
      Contrast contrast,
      Tally part,
      List<Stretch> stretches,
      double cost,
      double material) {
    Tally rest = new Tally(part.units()).add(contrast.total(), 1).add(part, -1);
    contrast.measureWhole(part);
    Candidate best = null;
    for (Stretch stretch : stretches) {
      Contrast.Reading reading = contrast.read(part, rest, stretch, 0);
      if (reading != null
          && reading.leads()
          && Math.abs(reading.actual() - reading.expected()) >= material) {
        double all = cost + stretch.cost() + prior.cost(reading.actual() - reading.expected());
        Candidate candidate =
            new Candidate(segment, cube, contrast, part, rest, stretch, reading, all);
        best = best == null || candidate.merit(1) > best.merit(1) ? candidate : best;
      }
    }
    if (best != null && best.merit(1) > 0) {
      shortlist.add(best);
    }
  }

  private Optional<Hit> choose() {
    for (Candidate candidate : shortlist) {
      double evidence = calibrated(candidate);
      if (evidence - candidate.cost() > THRESHOLD) {
        // Calibration is too rough to choose between a segment and one that is nearly the same.
        double inflation = Math.max(1, inflation(placebos(candidate)));
        Candidate best =
            shortlist.stream()
                .filter(other -> nests(candidate, other) || nests(other, candidate))
                .max(Comparator.comparingDouble(other -> other.merit(inflation)))
                .orElse(candidate);
        Series any = best.cube().leaves().values().iterator().next();
        Contrast.Reading reading = best.reading();
        return Optional.of(
            new Hit(
                best.segment(),
                best.cube(),
                any.span(best.stretch().from(), best.stretch().to()),
                reading.actual(),
                reading.usual(),
                reading.share(),
                Math.sqrt(evidence)));
      }
    }
    return Optional.empty();
  }

  /** Whether every leaf of one is in the other, as a product's are in its category. */
  private static boolean nests(Candidate inner, Candidate outer) {
    Cube cube = inner.cube();
    return cube.fields().containsAll(outer.segment().fields())
        && cube.leaves().keySet().stream()
            .allMatch(
                leaf -> !cube.isIn(leaf, inner.segment()) || cube.isIn(leaf, outer.segment()));
  }

  private static double calibrated(Candidate candidate) {
    double[] placebos = placebos(candidate);
    double inflation = inflation(placebos);
    double evidence = candidate.reading().evidence();
    if (inflation <= 1) {
      return evidence;
    }
    // Only the excess over the leaves' own scatter rests on these few periods.
    double trials = Math.max(3, placebos.length) / Math.pow(1 - 1 / inflation, 2);
    return Comparison.discounted(evidence / inflation, trials);
  }

  /** How much more a segment has moved than its leaves' scatter explains, less sampling error. */
  private static double inflation(double[] placebos) {
    return placebos.length < 3 ? 2 : Comparison.cappedMean(placebos, 9) - 0.25;
  }

  /** The evidence that the same test would have found in each earlier period. */
  private static double[] placebos(Candidate candidate) {
    Grain grain = candidate.cube().leaves().values().iterator().next().grain();
    Stretch stretch = candidate.stretch();
    int stride = grain.stride(stretch.length());

    return IntStream.iterate(stride, back -> back <= stretch.from(), back -> back + stride)
        .mapToObj(
            back -> candidate.contrast().read(candidate.part(), candidate.rest(), stretch, back))
        .filter(Objects::nonNull)
        .mapToDouble(Contrast.Reading::evidence)
        .toArray();
  }
}
