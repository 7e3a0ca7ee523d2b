package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.internal.Robust;
import java.util.Arrays;
import java.util.BitSet;

/**
 * How surprising a run of steps must be to raise an alarm. A run must be beyond what noise does,
 * and beyond what this series is in the habit of doing.
 */
final class Bars {
  /** The lengths of the runs that are tested. */
  private static final int[] RUNS = {1, 2, 3, 5, 7, 10, 14};

  static final int LONGEST_RUN = 14;

  private static final double DEVIATIONS = 4.3;
  private static final double BEYOND_HABIT = 1.15;

  /** What has happened this often is a habit. */
  private static final int HABIT = 4;

  /** An orderly series has few wild steps, and errors that do not hang together for long. */
  private static final double WILD_SHARE = 0.002;

  private static final double ORDERLY_SPREAD = 1.5;

  private final double[] surprises;
  private final Rhythm rhythm;
  private final double strictness;
  private final double deviations;
  private final double[] spreads = new double[RUNS.length];
  private final double[] up = new double[RUNS.length];
  private final double[] down = new double[RUNS.length];
  private final BitSet excused = new BitSet();
  private boolean orderly;
  private int from;

  /** Reads the surprises, by step, as the caller fills them in. */
  Bars(double[] surprises, Rhythm rhythm, double strictness) {
    this.surprises = surprises;
    this.rhythm = rhythm;
    this.strictness = strictness;
    // Finer steps give noise more chances in a month, so each must be less likely.
    double chances = Math.max(1, Math.min(24, rhythm.stepsPerDay()));
    this.deviations = Math.sqrt(DEVIATIONS * DEVIATIONS + Math.log(chances));
  }

  /** How many of a window's last steps may be the start of an incident that is yet to show. */
  static int unsettledSteps(int window) {
    return Math.min(LONGEST_RUN / 2, window / 8);
  }

  /** Measures the ordinary steps of the window before a step. */
  void calibrate(History history, int step) {
    from = rhythm.windowStart(step);
    int length = step - from - unsettledSteps(step - from);
    double[] ordinary = new double[length];
    Arrays.setAll(
        ordinary,
        i ->
            Double.isNaN(history.ordinary(from + i))
                ? Double.NaN
                : Robust.clip(surprises[from + i], DEVIATIONS));
    long known = Arrays.stream(ordinary).filter(surprise -> !Double.isNaN(surprise)).count();
    double[] runs = new double[length];
    for (int r = 0; r < RUNS.length; r++) {
      for (int i = 0; i < length; i++) {
        runs[i] = i + 1 < RUNS[r] ? Double.NaN : run(ordinary, i, RUNS[r]);
      }
      // Few runs say little about their spread, so the estimate leans toward that of pure noise.
      double trust = known / (known + 1e-9 + 10.0 * (RUNS[r] - 1));
      spreads[r] = Math.max(1, 1 + trust * (Robust.deviation(runs, length) - 1));
    }
    int wild = 0;
    for (int i = 0; i < length; i++) {
      boolean endsIncident = history.isAbnormal(from + i) && !history.isAbnormal(from + i + 1);
      wild += endsIncident || Math.abs(ordinary[i]) > 3.5 ? 1 : 0;
    }
    orderly = wild <= 3 + WILD_SHARE * known && spreads[RUNS.length - 1] < ORDERLY_SPREAD;
    update(step);
  }

  /** Whether the forecast leaves nothing but noise unexplained. */
  boolean isOrderly() {
    return orderly;
  }

  /** Keeps a step from counting as a habit. */
  void excuse(int step) {
    excused.set(step);
  }

  /** Takes in what has happened before a step. */
  void update(int step) {
    // In an unruly series of hours or minutes, one precedent in two months makes a habit.
    int precedents = 1 + (int) ((step - from) / rhythm.stepsPerDay() / 60);
    int rank = orderly || rhythm.stepsPerDay() <= 1 ? HABIT : Math.min(HABIT, precedents);
    double[] runs = new double[step - from];
    double[] habits = new double[runs.length];
    Arrays.setAll(habits, i -> excused.get(from + i) ? Double.NaN : surprises[from + i]);
    for (int r = 0; r < RUNS.length; r++) {
      for (int i = 0; i < runs.length; i++) {
        runs[i] = i + 1 < RUNS[r] ? Double.NaN : run(habits, i, RUNS[r]);
      }
      // Long runs overlap, which gives noise fewer chances. Over weeks, the trend's errors add
      // more.
      double extra = (rhythm.stepsPerDay() < 1 ? 2 : orderly ? -0.5 : 0) * Math.log(RUNS[r]);
      double noise = Math.sqrt(deviations * deviations + extra) * spreads[r];
      up[r] = strictness * Math.max(noise, BEYOND_HABIT * peak(runs, 1, rank));
      down[r] = strictness * Math.max(noise, BEYOND_HABIT * peak(runs, -1, rank));
    }
  }

  /** The height of the highest peak, or of the second highest and so on. */
  private static double peak(double[] runs, int sign, int rank) {
    double[] rest = runs.clone();
    double height = 0;
    for (int found = 0; found < rank; found++) {
      int top = 0;
      height = 0;
      for (int i = 0; i < rest.length; i++) {
        if (sign * rest[i] > height) {
          height = sign * rest[i];
          top = i;
        }
      }
      int first = top;
      int last = top;
      while (first > 0 && sign * rest[first - 1] > height / 4) {
        first--;
      }
      while (last + 1 < rest.length && sign * rest[last + 1] > height / 4) {
        last++;
      }
      Arrays.fill(rest, Math.max(0, first - 3), Math.min(rest.length, last + 4), 0);
    }
    return height;
  }

  /** The sum of a run's surprises, scaled so that in pure noise it deviates by one. */
  private static double run(double[] surprises, int last, int length) {
    if (Double.isNaN(surprises[last])) {
      return Double.NaN;
    }
    double sum = 0;
    int count = 0;
    for (int i = last - length + 1; i <= last; i++) {
      if (!Double.isNaN(surprises[i])) {
        sum += surprises[i];
        count++;
      }
    }
    return sum / Math.sqrt(count);
  }

  /** The strongest run between two steps that ends at the second, as a signed share of its bar. */
  double score(int earliest, int step) {
    double score = 0;
    for (int r = 0; r < RUNS.length && RUNS[r] <= step - earliest + 1; r++) {
      double run = run(surprises, step, RUNS[r]);
      double share = run / (run < 0 ? down[r] : up[r]);
      score = Math.abs(share) > Math.abs(score) ? share : score;
    }
    return score;
  }

  /** The mean surprise, above or below, at which a run of some length raises an alarm. */
  double edge(int sign, int length) {
    double edge = Double.POSITIVE_INFINITY;
    for (int r = 0; r < RUNS.length && RUNS[r] <= length; r++) {
      int longest = r + 1 < RUNS.length ? Math.min(length, RUNS[r + 1] - 1) : length;
      edge = Math.min(edge, (sign < 0 ? down[r] : up[r]) / Math.sqrt(longest));
    }
    return sign * edge;
  }
}
