package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.analysis.AnalysisException.Reason;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link Forecaster} is asked for. Immutable. */
public final class ForecastRequest {
  /** The most steps that can be forecast at once. */
  public static final int MAX_HORIZON = 10_000;

  private final TimeSeries series;
  private final int horizon;
  private final double level;
  private final @Nullable String metric;
  private final @Nullable List<Integer> seasonalPeriods;

  private ForecastRequest(
      TimeSeries series,
      int horizon,
      double level,
      @Nullable String metric,
      @Nullable List<Integer> seasonalPeriods) {
    this.series = series;
    this.horizon = horizon;
    this.level = level;
    this.metric = metric;
    this.seasonalPeriods = seasonalPeriods;
  }

  /**
   * Asks for the {@code horizon} steps that follow a series.
   *
   * @throws AnalysisException unless the horizon is from 1 to {@value #MAX_HORIZON}
   */
  public static ForecastRequest of(TimeSeries series, int horizon) {
    if (horizon < 1 || horizon > MAX_HORIZON) {
      throw new AnalysisException(
          horizon < 1 ? Reason.INVALID_INPUT : Reason.TOO_LARGE,
          "The horizon must be from 1 to " + MAX_HORIZON + " steps: " + horizon);
    }
    return new ForecastRequest(requireNonNull(series, "series"), horizon, 0.95, null, null);
  }

  /** Sets the share of outcomes that the intervals should hold, 0.95 by default. */
  public ForecastRequest withLevel(double level) {
    if (!(level > 0 && level < 1)) {
      throw new AnalysisException(
          Reason.INVALID_INPUT, "The level must lie between 0 and 1, such as 0.95: " + level);
    }
    return new ForecastRequest(series, horizon, level, metric, seasonalPeriods);
  }

  /** Names what the series measures, so that a forecaster can be chosen for it. */
  public ForecastRequest withMetric(String metric) {
    return new ForecastRequest(
        series, horizon, level, requireNonNull(metric, "metric"), seasonalPeriods);
  }

  /** States the lengths of the seasons, in steps; empty for none. By default they are detected. */
  public ForecastRequest withSeasonalPeriods(List<Integer> periods) {
    return new ForecastRequest(series, horizon, level, metric, SeasonalPeriods.checked(periods));
  }

  /** The history to forecast from, which may have unknown values. */
  public TimeSeries series() {
    return series;
  }

  /** The number of steps to forecast. */
  public int horizon() {
    return horizon;
  }

  /** The share of outcomes that the intervals should hold. */
  public double level() {
    return level;
  }

  /** What the series measures, if that was named. */
  public Optional<String> metric() {
    return Optional.ofNullable(metric);
  }

  /** The stated periods, ascending; absent if the forecaster should detect them. */
  public Optional<List<Integer>> seasonalPeriods() {
    return Optional.ofNullable(seasonalPeriods);
  }
}
