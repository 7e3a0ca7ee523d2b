package dev.nl2sql.analysis.internal.correlation;

import dev.nl2sql.analysis.internal.season.LeastSquares;
import dev.nl2sql.analysis.internal.season.Repair;
import dev.nl2sql.analysis.internal.season.Signals;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.hipparchus.stat.ranking.NaNStrategy;
import org.hipparchus.stat.ranking.NaturalRanking;

/** What is left of a series when its trend, its seasons and its own past have had their say. */
public final class Surprises {
  private static final double ROUNDING = 1e-9;
  private static final int CYCLES_FOR_DRIFT = 6;

  private Surprises() {}

  /**
   * The surprises as normal scores, so that no single spike decides a correlation. They are unknown
   * where the value is, and absent if trend and season explain everything.
   *
   * @param values of magnitude 1 at most
   */
  public static Optional<double[]> of(double[] values, List<Integer> periods) {
    int n = values.length;
    double[] unexplained = remainder(Repair.filled(values, periods), periods);
    if (Arrays.stream(unexplained).allMatch(value -> Math.abs(value) < ROUNDING)) {
      return Optional.empty();
    }
    double[] y = Repair.filled(Repair.withoutOutliers(values, periods, List.of()), periods);
    double[] rest = remainder(y, periods);
    double[] surprises = withoutMemory(rest, Math.min(8, n / 20 + 1));
    // Outliers come back only now, and gaps with them.
    Arrays.setAll(surprises, t -> surprises[t] + (values[t] - y[t]));
    return Optional.of(normalScores(surprises));
  }

  /**
   * The degrees of freedom that the removal of the trend and these seasons takes from {@code n}
   * values.
   */
  public static int freedomUsed(int n, List<Integer> periods) {
    return 3 * n / trendWindow(n)
        + periods.stream().mapToInt(p -> (n >= CYCLES_FOR_DRIFT * p ? 2 : 1) * (p - 1)).sum();
  }

  private static double[] remainder(double[] y, List<Integer> periods) {
    double[] rest = y;
    for (int period : periods) {
      rest = isShort(period, y.length) ? withoutDriftingSeason(rest, period) : rest;
    }
    // One pass would leave some of a curved trend behind.
    for (int pass = 0; pass < 2; pass++) {
      rest = Signals.minus(rest, localLines(rest, trendWindow(y.length) / 2));
    }
    for (int period : periods) {
      rest = isShort(period, y.length) ? rest : Signals.withinPhases(rest, period);
    }
    return rest;
  }

  /** A short season must go before the trend is fitted; the trend takes most of a long one. */
  private static boolean isShort(int period, int n) {
    return period <= 2 * trendWindow(n) || CYCLES_FOR_DRIFT * period <= n;
  }

  private static int trendWindow(int n) {
    return Math.max(13, Math.min(n / 4, 45));
  }

  /**
   * Unlike a moving average, a line through each value's neighbours follows a curve to its ends.
   */
  private static double[] localLines(double[] y, int reach) {
    double[] result = new double[y.length];
    for (int t = 0; t < y.length; t++) {
      int from = Math.max(0, t - reach);
      int to = Math.min(y.length, t + reach + 1);
      double middle = (from + to - 1) / 2.0;
      double products = 0;
      double squares = 0;
      for (int at = from; at < to; at++) {
        products += (at - middle) * y[at];
        squares += (at - middle) * (at - middle);
      }
      result[t] = Signals.mean(y, from, to) + products / squares * (t - middle);
    }
    return result;
  }

  /** Given cycles enough, each phase may grow and shrink with the level, as most seasons do. */
  private static double[] withoutDriftingSeason(double[] y, int period) {
    double[] trend = Signals.movingAverage(y, period);
    double[] level =
        y.length >= CYCLES_FOR_DRIFT * period
            ? Signals.movingAverage(trend, period)
            : new double[y.length];
    double mean = Signals.mean(level, 0, y.length);
    double[] result = y.clone();
    for (int phase = 0; phase < period; phase++) {
      LeastSquares line = new LeastSquares(2);
      for (int t = phase; t < y.length; t += period) {
        line.add(new double[] {1, level[t] - mean}, y[t] - trend[t], 1);
      }
      double[] fit = line.solve(1e-12);
      for (int t = phase; t < y.length; t += period) {
        result[t] -= fit[0] + fit[1] * (level[t] - mean);
      }
    }
    return result;
  }

  /** The errors of an autoregression, with zeros assumed before the start. */
  private static double[] withoutMemory(double[] y, int order) {
    LeastSquares regression = new LeastSquares(order);
    for (int t = order; t < y.length; t++) {
      regression.add(Arrays.copyOfRange(y, t - order, t), y[t], 1);
    }
    double[] coefficients = regression.solve(1e-6);
    double[] errors = y.clone();
    for (int t = 0; t < y.length; t++) {
      for (int lag = 1; lag <= Math.min(order, t); lag++) {
        errors[t] -= coefficients[order - lag] * y[t - lag];
      }
    }
    return errors;
  }

  private static double[] normalScores(double[] y) {
    long known = Arrays.stream(y).filter(Double::isFinite).count();
    NormalDistribution normal = new NormalDistribution();
    return Signals.map(
        new NaturalRanking(NaNStrategy.FIXED).rank(y),
        rank ->
            Double.isNaN(rank) ? rank : normal.inverseCumulativeProbability(rank / (known + 1)));
  }
}
