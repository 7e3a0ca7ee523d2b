package dev.nl2sql.analysis.internal.forecast;

import dev.nl2sql.analysis.internal.season.Signals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * A weighted mean of methods.
 *
 * @param forecasts one for each of the backtest's origins
 * @param members the weightiest first
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record Combination(double[][] forecasts, List<Member> members) {
  private static final int MOST_MEMBERS = 8;

  /** A method with 12% more error than the best gets half its weight. */
  private static final double SHARPNESS = 6;

  /** A method and its share of the forecast. */
  record Member(Method method, double weight) {}

  private record Tried(Method method, double[][] forecasts, double loss) {}

  /**
   * Tries each method, on logarithms too where that differs, and weights the best by their errors.
   */
  static Combination of(List<Method> methods, Backtest backtest) {
    double[] y = backtest.y();
    double low = Signals.quantile(y, 0);
    double high = Signals.quantile(y, 1);
    double[] logs = low > 0 && high > 1.3 * low ? Signals.map(y, Math::log) : null;
    List<Tried> tried = new ArrayList<>();
    for (Method method : methods) {
      double[][] plain = method.forecasts(y, backtest.origins(), backtest.horizon());
      Tried best = bounded(method, plain, backtest, low, high);
      if (logs != null) {
        double[][] ratios = method.forecasts(logs, backtest.origins(), backtest.horizon());
        Arrays.setAll(ratios, i -> Signals.map(ratios[i], Math::exp));
        Tried other = bounded(method, ratios, backtest, low, high);
        best = other.loss() < best.loss() ? other : best;
      }
      tried.add(best);
      tried.sort(Comparator.comparingDouble(Tried::loss));
      if (tried.size() > MOST_MEMBERS) {
        tried.remove(MOST_MEMBERS);
      }
    }
    return mean(tried, backtest);
  }

  /**
   * Keeps a method that runs away, between its trials and the real forecast, from taking the mean
   * along.
   */
  private static Tried bounded(
      Method method, double[][] forecasts, Backtest backtest, double low, double high) {
    for (double[] forecast : forecasts) {
      for (int h = 0; h < forecast.length; h++) {
        double room = (high - low) * (1 + 4.0 * (h + 1) / backtest.y().length);
        double floor = low >= 0 ? Math.max(0, low - room) : low - room;
        forecast[h] = forecast[h] >= floor ? Math.min(high + room, forecast[h]) : floor;
      }
    }
    return new Tried(method, forecasts, backtest.loss(forecasts));
  }

  private static Combination mean(List<Tried> best, Backtest backtest) {
    double least = best.get(0).loss() + 1e-12;
    double[] weights =
        best.stream().mapToDouble(t -> Math.pow(least / (t.loss() + 1e-12), SHARPNESS)).toArray();
    double total = Arrays.stream(weights).sum();
    double[][] forecasts = new double[backtest.origins().length][backtest.horizon()];
    List<Member> members = new ArrayList<>();
    for (int m = 0; m < weights.length; m++) {
      members.add(new Member(best.get(m).method(), weights[m] / total));
      for (int i = 0; i < forecasts.length; i++) {
        for (int h = 0; h < backtest.horizon(); h++) {
          forecasts[i][h] += weights[m] / total * best.get(m).forecasts()[i][h];
        }
      }
    }
    return new Combination(forecasts, members);
  }
}
