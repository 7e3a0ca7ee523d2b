package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

/** Says how a series will go on. Applications may implement this; it must be thread-safe. */
@FunctionalInterface
public interface Forecaster {
  /**
   * Forecasts the steps after the series' last.
   *
   * @throws AnalysisException if the series does not allow a forecast
   */
  Forecast forecast(ForecastRequest request);

  /** Forecasts with 95% intervals. */
  default Forecast forecast(TimeSeries series, int horizon) {
    return forecast(ForecastRequest.of(series, horizon));
  }

  /**
   * A forecaster that hands the metric of exactly this name to another, and the rest to this one.
   */
  default Forecaster withForecasterFor(String metric, Forecaster forecaster) {
    requireNonNull(metric, "metric");
    requireNonNull(forecaster, "forecaster");
    return request ->
        (request.metric().filter(metric::equals).isPresent() ? forecaster : this).forecast(request);
  }

  /**
   * Detects seasons, weights several methods by a rolling backtest, and sizes the intervals by the
   * backtest's errors. It is deterministic and needs four known values.
   */
  static Forecaster standard() {
    return new StandardForecaster();
  }
}
