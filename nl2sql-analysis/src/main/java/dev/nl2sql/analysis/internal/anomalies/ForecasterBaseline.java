package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.analysis.AnalysisException.Reason;
import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.analysis.ForecastRequest;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.internal.Robust;
import java.util.Arrays;

/** Takes expected values from a user's forecaster, for a block of steps with each call. */
final class ForecasterBaseline implements Baseline {
  private static final int MAX_CALLS = 50;
  private static final int LEAST_BLOCK = 7;
  private static final double DEVIATIONS_IN_INTERVAL = 1.96;

  private final TimeSeries series;
  private final History history;
  private final Forecaster forecaster;
  private final int block;
  private final Expectation[] expectations;
  private int forecastUntil = -1;
  private int lastRefit;

  ForecasterBaseline(TimeSeries series, History history, Forecaster forecaster) {
    this.series = series;
    this.history = history;
    this.forecaster = forecaster;
    this.block = Math.max(LEAST_BLOCK, (series.size() + MAX_CALLS - 1) / MAX_CALLS);
    if (block > ForecastRequest.MAX_HORIZON) {
      throw new AnalysisException(
          Reason.TOO_LARGE,
          "With a forecaster, the limit is %s steps, but the series has %s."
              .formatted(MAX_CALLS * ForecastRequest.MAX_HORIZON, series.size()));
    }
    this.expectations = new Expectation[series.size()];
    Arrays.fill(expectations, Expectation.UNKNOWN);
  }

  /** Calls are rationed, so after a level shift the rest of the block is merely moved along. */
  @Override
  public void refit(int step) {
    if (forecastUntil < 0) {
      forecastUntil = step;
    }
    int shift = step - 1;
    while (shift >= lastRefit && !history.startsLevel(shift)) {
      shift--;
    }
    if (shift >= lastRefit) {
      double[] errors = new double[step - shift];
      int count = 0;
      for (int i = shift; i < step; i++) {
        errors[count] = history.value(i) - expectations[i].centre();
        count += Double.isNaN(errors[count]) ? 0 : 1;
      }
      double offset = Robust.median(errors, count);
      for (int i = shift; i < forecastUntil; i++) {
        Expectation old = expectations[i];
        expectations[i] =
            new Expectation(Transform.NONE, old.centre() + offset, old.below(), old.above());
      }
    }
    lastRefit = step;
  }

  @Override
  public Expectation at(int step) {
    if (step >= forecastUntil) {
      forecastFrom(step);
    }
    return expectations[step];
  }

  private void forecastFrom(int step) {
    double[] past = new double[step];
    for (int i = 0; i < step; i++) {
      past[i] = history.isAbnormal(i) ? expectations[i].centre() : history.value(i);
    }
    int horizon = Math.min(block, series.size() - step);
    Forecast forecast = forecaster.forecast(ForecastRequest.of(series.withValues(past), horizon));
    if (forecast.horizon() != horizon) {
      throw new AnalysisException(
          Reason.MISMATCHED,
          "The forecaster was asked for %s steps, but gave %s."
              .formatted(horizon, forecast.horizon()));
    }
    double[] expected = forecast.expected();
    double[] lower = forecast.lower();
    double[] upper = forecast.upper();
    for (int i = 0; i < horizon; i++) {
      double least = Expectation.leastDeviation(expected[i], history.isWholeBefore(step));
      expectations[step + i] =
          new Expectation(
              Transform.NONE,
              expected[i],
              Math.max(least, (expected[i] - lower[i]) / DEVIATIONS_IN_INTERVAL),
              Math.max(least, (upper[i] - expected[i]) / DEVIATIONS_IN_INTERVAL));
    }
    forecastUntil = step + horizon;
  }
}
