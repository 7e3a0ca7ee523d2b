package dev.nl2sql.analysis.internal.season;

import java.util.Arrays;
import java.util.List;

/** Fills gaps and sets outliers aside, so that neither bends what is fitted to a series. */
public final class Repair {
  private static final int WINDOW = 7;
  private static final int FEWEST_VALUES = 14;
  private static final double DEVIATIONS = 4.5;
  private static final double NORMAL_90_PERCENT = 1.645;

  private Repair() {}

  /** Bridges unknown values along the level, with the seasons in place. */
  public static double[] filled(double[] y, List<Integer> periods) {
    if (Arrays.stream(y).noneMatch(Double::isNaN)) {
      return y.clone();
    }
    Seasons seasons = Seasons.median(y, periods);
    double[] level = Signals.interpolate(seasons.removeFrom(y));
    double low = Signals.quantile(y, 0);
    double high = Signals.quantile(y, 1);
    double[] result = y.clone();
    Arrays.setAll(
        result,
        t -> Double.isNaN(y[t]) ? Math.max(low, Math.min(high, level[t] + seasons.at(t))) : y[t]);
    return result;
  }

  /**
   * Makes brief, extreme departures unknown. Those that last four steps stay, and so do those that
   * come back after one of the {@code recurring} periods, such as a yearly sale.
   */
  public static double[] withoutOutliers(
      double[] y, List<Integer> periods, List<Integer> recurring) {
    double[] result = y.clone();
    if (Arrays.stream(y).filter(Double::isFinite).count() < FEWEST_VALUES) {
      return result;
    }
    // Square roots even out the noise of counts, which grows with their size.
    double[] even = Signals.quantile(y, 0) >= 0 ? Signals.map(y, Math::sqrt) : y;
    List<Integer> wellSeen = periods.stream().filter(period -> 3 * period <= y.length).toList();
    double[] adjusted = Seasons.median(even, wellSeen).removeFrom(even);
    double[] departures = Signals.minus(adjusted, Signals.movingMedian(adjusted, WINDOW));
    double usual = Signals.quantile(Signals.map(departures, Math::abs), 0.9) / NORMAL_90_PERCENT;
    if (Signals.quantile(y, 0.5) == 0) {
      return result; // Where nothing happens most of the time, anything that does would stand out.
    }
    double limit =
        Math.max(DEVIATIONS * usual, 0.01 * Signals.quantile(Signals.map(even, Math::abs), 0.5));
    // In a series that wanders, a jump at the very end is likelier to stay than to pass.
    double[] changes = Signals.differences(Signals.interpolate(adjusted));
    boolean wanders = usual > 0 && Signals.autocorrelations(Signals.tamed(changes), 1)[1] > -0.2;
    double[] slopes = Signals.movingMedian(changes, 2 * WINDOW + 1);
    for (int t = 0; t < y.length - (wanders ? WINDOW / 2 : 0); t++) {
      // Near an end the median lags behind a trend, by up to half its window.
      int offCentre = Math.max(0, WINDOW / 2 - Math.min(t, y.length - 1 - t));
      double lag = offCentre * Math.abs(slopes[Math.min(t, slopes.length - 1)]);
      if (Math.abs(departures[t]) > limit + 1.5 * lag && !recurs(departures, t, recurring)) {
        result[t] = Double.NaN;
      }
    }
    return result;
  }

  private static boolean recurs(double[] departures, int t, List<Integer> periods) {
    for (int period : periods) {
      // Years are no whole number of weeks.
      int slack = period > 50 ? 1 : 0;
      for (int distance = period - slack; distance <= period + slack; distance++) {
        for (int other : new int[] {t - distance, t + distance}) {
          if (other >= 0 && other < departures.length && departures[other] / departures[t] > 0.4) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
