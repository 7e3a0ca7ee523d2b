package dev.nl2sql.analysis.internal.season;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.hipparchus.distribution.continuous.FDistribution;

/** Finds the periods at which a series repeats. */
public final class Seasonality {
  private static final int LONGEST_SEARCHED = 400;
  private static final int MOST_PERIODS = 3;
  private static final int FEWEST_EVENTS = 8;
  private static final List<Integer> COMMON = List.of(4, 7, 12, 24, 52, 168);
  private static final double CALENDAR_SIGNIFICANCE = 0.01;
  private static final double COMMON_SIGNIFICANCE = 1e-3;
  private static final double SEARCHED_SIGNIFICANCE = 1e-6;

  private Seasonality() {}

  /**
   * Up to three periods, ascending. The calendar's need two cycles; any other needs three, and
   * stronger evidence.
   *
   * @param values of moderate magnitude; some may be unknown
   * @param calendar the periods that the times suggest, ascending; empty if there are no times
   */
  public static List<Integer> detect(double[] values, List<Integer> calendar) {
    double[] rest = Signals.tamed(Signals.interpolate(values));
    TreeSet<Integer> found = new TreeSet<>();
    for (int period : calendar) {
      if (2 * period <= rest.length && pValue(rest, period) < CALENDAR_SIGNIFICANCE) {
        found.add(period);
        rest = without(rest, period);
      }
    }
    List<Integer> common = calendar.isEmpty() ? COMMON : List.of();
    TreeSet<Integer> candidates = new TreeSet<>(common);
    int longest = Math.min(LONGEST_SEARCHED, rest.length / 3);
    // Any two lone events are some period apart.
    double median = Signals.quantile(values, 0.5);
    long events = Arrays.stream(values).filter(value -> Math.abs(value - median) > 0).count();
    if (longest >= 2 && events >= FEWEST_EVENTS) {
      candidates.addAll(peaks(Signals.differences(rest), longest));
      candidates.addAll(peaks(Signals.minus(rest, Signals.movingAverage(rest, longest)), longest));
    }
    TreeMap<Integer, Double> strengths = new TreeMap<>();
    for (int period : candidates.headSet(longest, true)) {
      double needed = common.contains(period) ? COMMON_SIGNIFICANCE : SEARCHED_SIGNIFICANCE;
      if (!found.contains(period) && pValue(rest, period) < needed) {
        double[] next = without(rest, period);
        strengths.put(period, sumOfSquares(Signals.minus(rest, next)));
        rest = next;
      }
    }
    dropHarmonics(strengths);
    strengths.keySet().stream()
        .sorted(Comparator.comparing(strengths::get).reversed())
        .limit(Math.max(0, MOST_PERIODS - found.size()))
        .forEach(found::add);
    return List.copyOf(found);
  }

  /** Twelve hours are only part of a day's shape, whereas a day stands out within a week. */
  private static void dropHarmonics(NavigableMap<Integer, Double> strengths) {
    for (int period : List.copyOf(strengths.keySet())) {
      double strength = strengths.getOrDefault(period, 0.0);
      strengths.tailMap(period, false).entrySet().stream()
          .filter(longer -> longer.getKey() % period == 0)
          .filter(longer -> longer.getValue() > (longer.getKey() < 5 * period ? 0.1 : 5) * strength)
          .map(Map.Entry::getKey)
          .findFirst()
          .ifPresent(
              longer -> {
                strengths.merge(longer, strength, Double::sum);
                strengths.remove(period);
              });
    }
  }

  /** The highest peaks of the autocorrelation, and the first that comes close to them. */
  private static List<Integer> peaks(double[] y, int longest) {
    double[] acf = Signals.autocorrelations(y, longest + 1);
    List<Integer> peaks = new ArrayList<>();
    for (int lag = 2; lag <= longest; lag++) {
      if (acf[lag] > acf[lag - 1]
          && acf[lag] >= acf[lag + 1]
          && acf[lag] > 2 / Math.sqrt(y.length)) {
        peaks.add(lag);
      }
    }
    List<Integer> best =
        new ArrayList<>(
            peaks.stream().sorted(Comparator.comparingDouble(lag -> -acf[lag])).limit(2).toList());
    peaks.stream()
        .filter(lag -> acf[lag] > 0.7 * acf[best.get(0)])
        .findFirst()
        .ifPresent(best::add);
    return best;
  }

  /**
   * An F test of the phases' means, after removing what each value inherits from the one before.
   */
  private static double pValue(double[] y, int period) {
    double[] detrended =
        Signals.minus(y, Signals.movingAverage(y, period < 4 ? 2 * period : period));
    if (sumOfSquares(detrended) <= 1e-20 * sumOfSquares(y)) {
      return 1;
    }
    double inherited =
        Math.max(0, Signals.autocorrelations(Signals.withinPhases(detrended, period), 1)[1]);
    double[] fresh = new double[y.length - 1];
    for (int t = 0; t < fresh.length; t++) {
      fresh[t] = detrended[t + 1] - inherited * detrended[t];
    }
    double within = sumOfSquares(Signals.withinPhases(fresh, period));
    double between = sumOfSquares(Signals.withinPhases(fresh, 1)) - within;
    int freedom = fresh.length - period;
    if (freedom < 2 || between <= 0) {
      return 1;
    }
    double f = between / (period - 1) / (within / freedom);
    return f > 1e9 ? 0 : 1 - new FDistribution(period - 1, freedom).cumulativeProbability(f);
  }

  private static double[] without(double[] y, int period) {
    double[] detrended = Signals.minus(y, Signals.movingAverage(y, period));
    return Signals.minus(y, Signals.minus(detrended, Signals.withinPhases(detrended, period)));
  }

  private static double sumOfSquares(double[] y) {
    double sum = 0;
    for (double value : y) {
      sum += value * value;
    }
    return sum;
  }
}
