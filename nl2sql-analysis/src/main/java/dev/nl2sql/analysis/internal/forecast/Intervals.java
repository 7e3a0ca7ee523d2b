package dev.nl2sql.analysis.internal.forecast;

import dev.nl2sql.analysis.internal.season.Signals;
import org.hipparchus.distribution.continuous.TDistribution;

/** Sizes intervals by the errors that a forecast made in the backtest. */
final class Intervals {
  /** The methods were chosen on the same errors, which therefore flatter them. */
  private static final double OPTIMISM = 0.03;

  /** More so for errors that build up, as a trend that held in the backtest may turn. */
  private static final double TREND_OPTIMISM = 0.25;

  /** Real errors have heavier tails than a normal distribution, however many were seen. */
  private static final double MOST_FREEDOM = 20;

  /** Errors may be constant, grow as those of counts do, or be a share of the value. */
  private static final double[] POWERS = {0, 0.5, 1};

  private final Backtest backtest;
  private final double[][] forecasts;
  private final double floor;

  Intervals(Backtest backtest, double[][] forecasts) {
    this.backtest = backtest;
    this.forecasts = forecasts;
    double[] y = backtest.y();
    floor =
        Signals.quantile(y, 0) >= 0
            ? 0.2 * Signals.mean(y, backtest.origins()[0] - 1, y.length)
            : 0;
  }

  /** The distance from each expected value to the ends of its interval. */
  double[] halfWidths(double level) {
    double power = floor > 0 ? likeliestPower() : 0;
    int horizon = backtest.horizon();
    // Running totals, over the steps, of squared errors and of their number.
    double[] squares = new double[horizon + 1];
    double[] counts = new double[horizon + 1];
    for (int step = 0; step < horizon; step++) {
      squares[step + 1] = squares[step];
      counts[step + 1] = counts[step];
      for (int trial = 0; trial < backtest.trials() && step < backtest.steps(trial); trial++) {
        double error = error(trial, step) / size(forecasts[trial][step], power);
        if (!Double.isNaN(error)) {
          squares[step + 1] += error * error;
          counts[step + 1]++;
        }
      }
    }
    int span = backtest.y().length - backtest.origins()[0];
    int reach = Math.max(1, Math.min(horizon, span / 2));
    double[] spreads = new double[horizon];
    for (int step = 0; step < reach; step++) {
      int from = step - (step + 1) / 3;
      int to = Math.min(horizon, step + 1 + (step + 1) / 3);
      while (to < horizon && counts[to] == counts[from]) {
        to++;
      }
      double count = counts[to] - counts[from];
      double spread =
          count > 0 ? Math.sqrt(Math.max(0, squares[to] - squares[from]) / count) : stepSize(power);
      spreads[step] = Math.max(spread, step > 0 ? spreads[step - 1] : 0);
    }
    for (int step = reach; step < horizon; step++) {
      spreads[step] = spreads[reach - 1] * Math.sqrt((step + 1.0) / reach);
    }
    double[] expected = forecasts[backtest.trials()];
    double[] widths = new double[horizon];
    double quantile = 0;
    for (int step = 0; step < horizon; step++) {
      if (step < reach && (step < 8 || step % 8 == 0)) {
        // Trials overlap; the more of an error has built up on the way, the fewer are independent.
        double builtUp = spreads[step] > 0 ? 1 - Math.pow(spreads[0] / spreads[step], 2) : 0;
        double independent = Math.min(backtest.trials(), span / (1 + builtUp * step));
        quantile =
            new TDistribution(Math.max(2, Math.min(independent, MOST_FREEDOM)))
                .inverseCumulativeProbability(0.5 + level / 2);
        // What the backtest misses is mostly in the tails.
        quantile *=
            1 + (OPTIMISM + TREND_OPTIMISM * builtUp) * Math.min(1, quantile * quantile / 4);
      }
      widths[step] = quantile * spreads[step] * size(expected[step], power);
    }
    return widths;
  }

  /** Stands in where gaps left no trial to score. */
  private double stepSize(double power) {
    double[] y = backtest.y();
    return (Signals.quantile(y, 1) - Signals.quantile(y, 0)) / 2 / size(y[y.length - 1], power);
  }

  private double likeliestPower() {
    double best = 0;
    double least = Double.MAX_VALUE;
    for (double power : POWERS) {
      double errors = 0;
      double logSizes = 0;
      int count = 0;
      for (int trial = 0; trial < backtest.trials(); trial++) {
        for (int step = 0; step < backtest.steps(trial); step++) {
          if (!Double.isNaN(error(trial, step))) {
            double size = size(forecasts[trial][step], power);
            errors += Math.abs(error(trial, step)) / size;
            logSizes += Math.log(size);
            count++;
          }
        }
      }
      double cost = Math.log(errors / count) + logSizes / count;
      if (cost < least) {
        least = cost;
        best = power;
      }
    }
    return best;
  }

  private double error(int trial, int step) {
    return backtest.outcome(trial, step) - forecasts[trial][step];
  }

  private double size(double expected, double power) {
    return Math.pow(expected + floor, power);
  }
}
