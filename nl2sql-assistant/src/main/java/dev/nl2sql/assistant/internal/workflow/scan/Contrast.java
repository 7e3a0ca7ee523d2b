package dev.nl2sql.assistant.internal.workflow.scan;

import dev.nl2sql.internal.time.Grain;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Measures how far a segment moved apart from the rest of a cube.
 *
 * <p>An amount is expected to keep its share of the total, so that seasons, growth and holidays
 * cancel out, and a level to keep its value. Both are taken from the same weekdays of the weeks
 * before. Chance is measured in each leaf's own history, and grows with the amount as it does for
 * counts.
 */
final class Contrast {
  private static final double OUTLIER = 12;

  /** The neighbouring units, or weeks, that are taken to share a rate. */
  private static final int ALIKE = 5;

  private final Scan.Mode mode;
  private final Grain grain;
  private final int start;
  private final Tally total;
  private final boolean signed;

  /**
   * A segment's figures for a stretch.
   *
   * @param expected what it would have come to, had it moved as the rest did
   * @param usual what it came to before, at the weights of now for a level
   * @param share its usual share of an amount
   * @param evidence a squared number of standard deviations
   * @param leads whether it moved further from its past than the rest did
   */
  record Reading(
      double actual, double expected, double usual, double share, double evidence, boolean leads) {}

  /** Measures the leaves' scatter before the unit {@code start}. */
  Contrast(Collection<Tally> leaves, Scan.Mode mode, Grain grain, int start) {
    this.mode = mode;
    this.grain = grain;
    this.start = start;
    this.total = new Tally(leaves.iterator().next().units());
    double negative = 0;
    double all = 0;
    for (Tally leaf : leaves) {
      total.add(leaf, 1);
      for (int i = 0; i < start; i++) {
        negative += Math.max(0, -leaf.amount(i, i));
        all += Math.abs(leaf.amount(i, i));
      }
    }
    this.signed = negative > 0.05 * all;
    for (Tally leaf : leaves) {
      measure(leaf);
      total.scatter(leaf.squares(), leaf.size());
    }
  }

  Tally total() {
    return total;
  }

  /**
   * Raises a segment's scatter to what it shows as a whole. Its leaves move together where one
   * order spans several of them, or one storm hits them all.
   */
  void measureWhole(Tally part) {
    double own = squares(part);
    part.scatter(Math.max(0, own - part.squares()), 0);
  }

  private void measure(Tally leaf) {
    double size = 0;
    for (int i = 0; i < start; i++) {
      size += Math.abs(leaf.amount(i, i));
    }
    leaf.scatter(squares(leaf), size);
  }

  /** Days are held against the same weekday, since offices and families shop on different ones. */
  private double squares(Tally tally) {
    int cycle = grain == Grain.DAY ? 7 : 1;
    int block = cycle * ALIKE;
    double squares = 0;
    for (int end = start - 1; end >= cycle; end -= block) {
      for (int last = end; last > end - cycle; last--) {
        squares += squares(tally, last, Math.min(ALIKE, last / cycle + 1), cycle);
      }
    }
    return squares;
  }

  /** The squared errors of so many units, a cycle apart, from the rate that they share. */
  private double squares(Tally tally, int last, int count, int cycle) {
    double amount = 0;
    double exposure = 0;
    for (int i = last; i > last - count * cycle; i -= cycle) {
      amount += tally.amount(i, i);
      exposure += exposure(tally, i, i);
    }
    double rate = exposure > 0 ? amount / exposure : 0;
    double squares = 0;
    for (int i = last; i > last - count * cycle; i -= cycle) {
      squares += Math.pow(tally.amount(i, i) - rate * exposure(tally, i, i), 2);
    }
    // A leaf is part of the total that it is measured against, which hides some of its scatter.
    double hidden = isShare() ? Math.max(0.05, 1 - rate) : 1;
    return count < 2 ? 0 : squares / hidden * count / (count - 1);
  }

  private boolean isShare() {
    return mode != Scan.Mode.LEVEL && !signed;
  }

  /** What a tally's amount is proportional to. */
  private double exposure(Tally tally, int from, int to) {
    if (mode == Scan.Mode.LEVEL) {
      return tally.weight(from, to);
    }
    return signed ? to - from + 1 : total.amount(from, to);
  }

  /** Reads a stretch of the period, or the same stretch so many units earlier. */
  @Nullable Reading read(Tally part, Tally rest, Stretch stretch, int back) {
    int from = stretch.from() - back;
    int to = stretch.to() - back;
    int[] offsets = baseline(part, stretch, back);
    if (offsets.length < 2) {
      return null;
    }
    double rate = rate(part, from, to, offsets);
    double restRate = rate(rest, from, to, offsets);
    // A segment that is new has no level of its own, and is held to that of the rest.
    rate = Double.isNaN(rate) ? restRate : rate;
    double exposure = exposure(part, from, to);
    double restExposure = exposure(rest, from, to);
    if (Double.isNaN(restRate) || exposure <= 0 || restExposure <= 0) {
      return null;
    }
    double a = part.amount(from, to);
    double b = rest.amount(from, to);
    double e = rate * exposure;
    double f = restRate * restExposure;
    double uncertainty = 1 + 1.0 / offsets.length;
    if (signed) {
      double va = variance(part, exposure) * uncertainty;
      double vb = variance(rest, restExposure) * uncertainty;
      double pull = (a - e) / va - (b - f) / vb;
      boolean leads = Math.abs(a - e) / va > Math.abs(b - f) / vb;
      return new Reading(a, e, e, Double.NaN, pull * pull / (1 / va + 1 / vb), leads);
    }
    double pa = dispersion(part, e) * uncertainty;
    double pb = dispersion(rest, f) * uncertainty;
    // What was never seen before is taken to have been just too rare to be seen.
    e = Math.max(e, pa / offsets.length);
    f = Math.max(f, pb / offsets.length);
    double common = (Math.max(0, a) / pa + Math.max(0, b) / pb) / (e / pa + f / pb);
    double evidence = deviance(a, common * e) / pa + deviance(b, common * f) / pb;
    double before = 1;
    if (isShare()) {
      before =
          Comparison.median(
                  IntStream.of(offsets).mapToDouble(o -> total.amount(from - o, to - o)).toArray())
              / exposure;
    }
    boolean leads = move(a, e * before, pa) > move(b, f * before, pb);
    return new Reading(a, e * b / f, rate * exposure * before, rate, evidence, leads);
  }

  /** How far back the stretches are that this one is compared with, without earlier incidents. */
  private int[] baseline(Tally part, Stretch stretch, int back) {
    int stride = grain.stride(stretch.length());
    int nearest = grain.stride(stretch.to() - start + 1);
    int wanted = grain == Grain.DAY ? Math.max(2, Math.min(5, 42 / stride)) : 4;
    int from = stretch.from() - back;
    int to = stretch.to() - back;
    int[] offsets = new int[wanted];
    double[] rates = new double[wanted];
    int count = 0;
    for (int i = 0; i < wanted && from - nearest - i * stride >= 0; i++) {
      int offset = nearest + i * stride;
      double exposure = exposure(part, from - offset, to - offset);
      offsets[count] = offset;
      rates[count++] = exposure > 0 ? part.amount(from - offset, to - offset) / exposure : 0;
    }
    if (count < 4) {
      return Arrays.copyOf(offsets, count);
    }
    double middle = Comparison.median(Arrays.copyOf(rates, count));
    int kept = 0;
    int[] ordinary = new int[count];
    for (int i = 0; i < count; i++) {
      double exposure = exposure(part, from - offsets[i], to - offsets[i]);
      double e = middle * exposure;
      double a = rates[i] * exposure;
      double distance =
          signed
              ? (a - e) * (a - e) / variance(part, exposure)
              : e > 0 ? deviance(a, e) / dispersion(part, e) : 0;
      if (!(distance > OUTLIER)) {
        ordinary[kept++] = offsets[i];
      }
    }
    return kept >= 3 ? Arrays.copyOf(ordinary, kept) : Arrays.copyOf(offsets, count);
  }

  private double rate(Tally tally, int from, int to, int[] offsets) {
    double amount = 0;
    double exposure = 0;
    for (int offset : offsets) {
      amount += tally.amount(from - offset, to - offset);
      exposure += exposure(tally, from - offset, to - offset);
    }
    return exposure > 1e-9 ? amount / exposure : Double.NaN;
  }

  /** Variance over mean. A few rare events say little about it, so the whole cube's is a floor. */
  private double dispersion(Tally tally, double expected) {
    double overall = total.size() > 0 ? total.squares() / total.size() : 1;
    double own = tally.size() > 0 ? tally.squares() / tally.size() : overall;
    double floor = tally.size() < 30 * Math.max(own, overall) ? overall : 0;
    return Math.max(Math.max(own, floor), Math.max(1e-12, 1e-5 * expected));
  }

  private double variance(Tally tally, double exposure) {
    double past = exposure(tally, 0, start - 1);
    double overall = total.squares() / Math.max(1e-9, exposure(total, 0, start - 1));
    return Math.max(
        1e-12, exposure * Math.max(past > 0 ? tally.squares() / past : overall, overall / 1000));
  }

  /** That of a count; but a few large sales make a sum overshoot more often than a count does. */
  private static double deviance(double actual, double expected) {
    if (actual <= 0 || expected <= 0) {
      return 2 * Math.max(0, expected);
    }
    if (actual > expected) {
      return 4 * Math.pow(Math.sqrt(actual) - Math.sqrt(expected), 2);
    }
    return 2 * (actual * Math.log(actual / expected) - (actual - expected));
  }

  private static double move(double actual, double usual, double dispersion) {
    return Math.abs(Math.log((Math.max(0, actual) + dispersion) / (usual + dispersion)));
  }
}
