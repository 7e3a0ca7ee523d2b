package dev.nl2sql.analysis.internal.forecast;

import dev.nl2sql.analysis.internal.forecast.Combination.Member;
import dev.nl2sql.analysis.internal.forecast.Decomposed.Trend;
import dev.nl2sql.analysis.internal.season.Repair;
import dev.nl2sql.analysis.internal.season.Signals;
import dev.nl2sql.analysis.internal.season.Zeros;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The forecast of the methods that did best on a series' own past.
 *
 * @param periods those that the forecast leans on
 * @param outliers the number of values that were set aside
 * @param endsInOutlier whether the latest value is one of them
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Ensemble(
    double[] expected,
    double[] halfWidths,
    List<Integer> periods,
    List<String> methods,
    int outliers,
    boolean endsInOutlier) {
  private static final double ROUNDING = 1e-14;

  /**
   * Forecasts values of magnitude 1 at most, of which the first and the last are known.
   *
   * @param periods the seasons that the series has, ascending
   * @param possible longer ones that it is too short to prove, and that the backtest may judge
   */
  public static Ensemble of(
      double[] values, List<Integer> periods, List<Integer> possible, int horizon, double level) {
    List<Integer> all = Stream.concat(periods.stream(), possible.stream()).sorted().toList();
    double[] observed = Repair.withoutOutliers(values, periods, all);
    Backtest backtest = Backtest.of(Repair.filled(observed, periods), observed, all, horizon);
    Combination combination = Combination.of(methods(periods, all), backtest);
    List<Member> members = combination.members();
    return new Ensemble(
        withExactZeros(combination.forecasts()[backtest.trials()], observed, periods),
        new Intervals(backtest, combination.forecasts()).halfWidths(level),
        all.stream().filter(p -> periods.contains(p) || weightOf(p, members) > 0.8).toList(),
        members.stream()
            .filter(m -> m.weight() >= 0.05)
            .map(m -> m.method().name())
            .distinct()
            .toList(),
        unknown(observed) - unknown(values),
        Double.isNaN(observed[observed.length - 1]));
  }

  /** A mean of methods only comes near zero, where a reader expects to see it. */
  private static double[] withExactZeros(
      double[] expected, double[] observed, List<Integer> periods) {
    double negligible = ROUNDING * Signals.magnitude(observed);
    double[] result = new double[expected.length];
    Arrays.setAll(
        result,
        step ->
            Math.abs(expected[step]) < negligible
                    || periods.stream().anyMatch(period -> Zeros.isClosed(observed, period, step))
                ? 0
                : expected[step]);
    return result;
  }

  private static List<Method> methods(List<Integer> periods, List<Integer> all) {
    List<Method> methods = new ArrayList<>();
    Set<List<Integer>> choices = new LinkedHashSet<>();
    choices.add(periods.subList(0, Math.min(1, periods.size())));
    choices.add(periods);
    choices.add(all);
    for (List<Integer> choice : choices) {
      methods.add(new HoltWinters(choice));
      methods.add(new Decomposed(choice, 0.7, Trend.THETA));
      methods.add(new Decomposed(choice, 0.9, Trend.MOMENTUM));
      methods.add(new Decomposed(choice, 0.95, Trend.LINE));
      methods.add(new Naive(choice, 1, false));
      methods.add(new Naive(choice, 1, true));
      methods.add(new Naive(choice, 5, false));
      methods.add(new Autoregression(choice, 1, 14));
      if (!choice.isEmpty()) {
        methods.add(new Autoregression(choice, choice.get(choice.size() - 1), 3));
      }
    }
    if (!periods.isEmpty()) {
      methods.add(new HoltWinters(List.of()));
      methods.add(new Decomposed(List.of(), 1, Trend.THETA));
    }
    return methods;
  }

  private static double weightOf(int period, List<Member> members) {
    return members.stream()
        .filter(m -> m.method().periods().contains(period))
        .mapToDouble(Member::weight)
        .sum();
  }

  private static int unknown(double[] values) {
    return (int) Arrays.stream(values).filter(Double::isNaN).count();
  }
}
