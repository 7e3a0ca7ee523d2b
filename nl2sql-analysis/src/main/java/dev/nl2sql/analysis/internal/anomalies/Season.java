package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.internal.Robust;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The seasonal part of a window of values, as a sum of profiles such as the hours of a day and the
 * days of a week. Each profile counts only as far as its other cycles predict each cycle, so a
 * season that is not there drops out, and the window's own residuals are not flattered.
 */
final class Season {
  private static final double LEAST_WEIGHT = 0.3;

  /**
   * A cycle cut into cells of some steps each; the window starts {@code phase} steps into it. Each
   * cell is a slot with an effect of its own, unless the cells are days that only tell weekends
   * from working days.
   */
  private record Slots(int period, int width, int phase, boolean weekends) {
    int cells() {
      return (period + width - 1) / width;
    }

    int cell(int index) {
      return (index + phase) % period / width;
    }

    int count() {
      return weekends ? 2 : cells();
    }

    int of(int index) {
      return weekends ? cell(index) / 5 : cell(index);
    }
  }

  /** The effect of each slot, and at each index of the window as the other cycles have it. */
  private static final class Profile {
    final Slots slots;
    final double[] effects;
    final double[] within;

    Profile(Slots slots, double[] effects, double[] within) {
      this.slots = slots;
      this.effects = effects;
      this.within = within;
    }
  }

  private final List<Profile> profiles = new ArrayList<>();
  private final double[] within;

  /** Fits values, NaN where unknown, of which the first is at step {@code from}. */
  Season(double[] values, int from, Rhythm rhythm) {
    within = new double[values.length];
    int start = from + rhythm.sinceMonday();
    int week = rhythm.week();
    List<Integer> periods = rhythm.periodsWithin(values.length);
    if (week > 0 && values.length >= week) {
      // Days and hours blur each other, so the hours are learnt again once the days are known.
      int day = week / 7;
      add(values, new Slots(day, Math.max(1, day / 24), start % day, false), day);
      List<Profile> draft = List.copyOf(profiles);
      // One week has no other to be checked against, but its Saturday has its Sunday.
      add(values, new Slots(week, day, start % week, values.length < 2 * week), week);
      draft.forEach(this::remove);
    }
    for (int period : periods) {
      if (rhythm.isYear(period)) {
        // The trend follows the year's slow waves, which leaves its holidays to be learnt here.
        add(values, new Slots(period, 1, start % period, false), period / 6);
      } else {
        for (int width : widths(period, week)) {
          add(values, new Slots(period, width, start % period, false), period);
        }
      }
    }
  }

  private void remove(Profile profile) {
    profiles.remove(profile);
    Arrays.setAll(within, i -> within[i] - profile.within[i]);
  }

  /** Wide slots are learnt from few cycles, and narrow ones then add the detail. */
  private static int[] widths(int period, int week) {
    if (period == week) {
      return new int[] {Math.max(1, week / 168)};
    }
    return period >= 48 ? new int[] {Math.max(4, period / 24), 1} : new int[] {1};
  }

  /** The effect at an index, within the window or after it. */
  double at(int index) {
    if (index < within.length) {
      return within[index];
    }
    double sum = 0;
    for (Profile profile : profiles) {
      sum += profile.effects[profile.slots.of(index)];
    }
    return sum;
  }

  /** Adds the profile of what the values have beyond their mean over {@code span} steps. */
  private void add(double[] values, Slots slots, int span) {
    int n = values.length;
    double[] rest = new double[n];
    for (int i = 0; i < n; i++) {
      rest[i] = values[i] - within[i];
    }
    // Gaps and wild values bend a moving average, so it is taken again without them and the season.
    double[] trend = movingAverage(rest, span);
    double[] medians = medians(rest, trend, slots);
    double[] noise = noise(rest, trend, medians, slots);
    double limit = 3 * Robust.deviation(noise, n);
    for (int i = 0; i < n; i++) {
      noise[i] = trend[i] + Robust.clip(noise[i], limit);
    }
    trend = movingAverage(noise, span);
    noise = noise(rest, trend, medians, slots);
    for (int i = 0; i < n; i++) {
      rest[i] = medians[slots.of(i)] + Robust.clip(noise[i], limit);
    }
    addMeans(rest, slots);
  }

  private void addMeans(double[] detrended, Slots slots) {
    int n = detrended.length;
    double[] sums = new double[slots.count()];
    int[] counts = new int[slots.count()];
    for (int i = 0; i < n; i++) {
      if (!Double.isNaN(detrended[i])) {
        sums[slots.of(i)] += detrended[i];
        counts[slots.of(i)]++;
      }
    }
    double[] byOthers = new double[n];
    double agreement = 0;
    double size = 0;
    int end;
    for (int start = 0; start < n; start = end) {
      int slot = slots.of(start);
      double sum = 0;
      int count = 0;
      for (end = start; end < n && slots.cell(end) == slots.cell(start); end++) {
        if (!Double.isNaN(detrended[end])) {
          sum += detrended[end];
          count++;
        }
      }
      boolean alone = counts[slot] == count;
      double others =
          alone ? sum / Math.max(1, count) : (sums[slot] - sum) / (counts[slot] - count);
      Arrays.fill(byOthers, start, end, others);
      agreement += alone ? 0 : others * sum;
      size += alone ? 0 : others * others * count;
    }
    double weight = Math.min(1, agreement / size);
    if (weight >= LEAST_WEIGHT) {
      for (int i = 0; i < n; i++) {
        byOthers[i] *= weight;
        within[i] += byOthers[i];
      }
      for (int slot = 0; slot < sums.length; slot++) {
        sums[slot] *= weight / Math.max(1, counts[slot]);
      }
      profiles.add(new Profile(slots, sums, byOthers));
    }
  }

  private static double[] noise(double[] values, double[] trend, double[] effects, Slots slots) {
    double[] noise = new double[values.length];
    for (int i = 0; i < noise.length; i++) {
      noise[i] = values[i] - trend[i] - effects[slots.of(i)];
    }
    return noise;
  }

  private static double[] medians(double[] values, double[] trend, Slots slots) {
    int most = (values.length / slots.period() + 2) * slots.width() * (slots.weekends() ? 5 : 1);
    double[][] bySlot = new double[slots.count()][most];
    int[] counts = new int[slots.count()];
    for (int i = 0; i < values.length; i++) {
      if (!Double.isNaN(values[i] - trend[i])) {
        int slot = slots.of(i);
        bySlot[slot][counts[slot]++] = values[i] - trend[i];
      }
    }
    double[] medians = new double[slots.count()];
    for (int slot = 0; slot < medians.length; slot++) {
      medians[slot] = Robust.median(bySlot[slot], counts[slot]);
    }
    return medians;
  }

  /** The centred mean of a period, continued in a straight line at both ends. */
  private static double[] movingAverage(double[] values, int period) {
    int n = values.length;
    double[] sums = new double[n + 1];
    int[] counts = new int[n + 1];
    for (int i = 0; i < n; i++) {
      boolean known = !Double.isNaN(values[i]);
      sums[i + 1] = sums[i] + (known ? values[i] : 0);
      counts[i + 1] = counts[i] + (known ? 1 : 0);
    }
    int last = n - period;
    double[] means = new double[last + 1];
    for (int i = 0; i <= last; i++) {
      means[i] = (sums[i + period] - sums[i]) / (counts[i + period] - counts[i]);
    }
    double slope = last < period ? 0 : (means[last] - means[0]) / last;
    double[] trend = new double[n];
    for (int i = 0; i < n; i++) {
      int start = Math.max(0, Math.min(last, i - period / 2));
      trend[i] = means[start] + (Double.isNaN(slope) ? 0 : slope * (i - period / 2 - start));
    }
    return trend;
  }
}
