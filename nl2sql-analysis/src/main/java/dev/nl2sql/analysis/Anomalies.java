package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.analysis.AnalysisException.Reason;
import dev.nl2sql.analysis.internal.anomalies.Detector;
import dev.nl2sql.analysis.internal.anomalies.Rhythm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds spikes, dips, level shifts and unusual patterns in a time series.
 *
 * <pre>{@code
 * for (Anomaly anomaly : Anomalies.standard().in(revenue).anomalies()) { … }
 * }</pre>
 *
 * <p>Each step is judged by the steps before it alone, against a forecast that knows the trend and
 * the daily, weekly and yearly seasons. The first known values are only learnt from: 21 daily ones,
 * 168 hourly ones, 12 weekly or monthly ones, and never more than 200. Unknown values are passed
 * over. Immutable, safe for threads and deterministic.
 */
public final class Anomalies {
  /** A series with no times is most often one of days, months or hours. */
  private static final List<Integer> USUAL_PERIODS = List.of(7, 12, 24);

  private final Sensitivity sensitivity;
  private final @Nullable Forecaster forecaster;
  private final @Nullable String metric;
  private final @Nullable List<Integer> seasonalPeriods;

  private Anomalies(
      Sensitivity sensitivity,
      @Nullable Forecaster forecaster,
      @Nullable String metric,
      @Nullable List<Integer> seasonalPeriods) {
    this.sensitivity = sensitivity;
    this.forecaster = forecaster;
    this.metric = metric;
    this.seasonalPeriods = seasonalPeriods;
  }

  /** The default search: {@link Sensitivity#NORMAL}, with forecasts of one step at a time. */
  public static Anomalies standard() {
    return new Anomalies(Sensitivity.NORMAL, null, null, null);
  }

  /** A copy that reports more or less readily. */
  public Anomalies withSensitivity(Sensitivity sensitivity) {
    return new Anomalies(
        requireNonNull(sensitivity, "sensitivity"), forecaster, metric, seasonalPeriods);
  }

  /**
   * A copy that takes expected values and their intervals from a forecaster. It is called at most
   * 50 times for a series, each time with the past alone, in which anomalies are replaced by their
   * expected values. What it throws reaches the caller. The series may have 500,000 steps.
   */
  public Anomalies withForecaster(Forecaster forecaster) {
    return new Anomalies(
        sensitivity, requireNonNull(forecaster, "forecaster"), metric, seasonalPeriods);
  }

  /** A copy that tells the {@linkplain #withForecaster forecaster} what the series measures. */
  public Anomalies withMetric(String metric) {
    return new Anomalies(
        sensitivity, forecaster, requireNonNull(metric, "metric"), seasonalPeriods);
  }

  /**
   * A copy that looks for seasons of these lengths, in steps; empty for none. By default they are
   * the calendar's, or 7, 12 and 24 in a series with no times.
   *
   * @throws AnalysisException if a period is less than 2
   */
  public Anomalies withSeasonalPeriods(List<Integer> periods) {
    return new Anomalies(sensitivity, forecaster, metric, SeasonalPeriods.checked(periods));
  }

  /**
   * Searches a series.
   *
   * @throws AnalysisException if it has no known value beyond those that are learnt from
   */
  public AnomalyReport in(TimeSeries series) {
    List<Integer> periods =
        seasonalPeriods != null
            ? seasonalPeriods
            : series.step().map(TimeStep::calendarPeriods).orElse(USUAL_PERIODS);
    Rhythm rhythm = Rhythm.of(series, periods);
    if (series.knownCount() <= rhythm.learningSteps()) {
      throw new AnalysisException(
          Reason.TOO_SHORT,
          "Finding anomalies in this series takes at least %s known values, but it has %s."
              .formatted(rhythm.learningSteps() + 1, series.knownCount()));
    }
    return forecaster == null
        ? Detector.search(series, rhythm, strictness())
        : Detector.search(series, rhythm, strictness(), described(forecaster));
  }

  private Forecaster described(Forecaster forecaster) {
    return request -> {
      ForecastRequest named = metric == null ? request : request.withMetric(metric);
      return requireNonNull(
          forecaster.forecast(
              seasonalPeriods == null ? named : named.withSeasonalPeriods(seasonalPeriods)),
          () -> forecaster.getClass().getName() + " returned null");
    };
  }

  /** A factor on every threshold. */
  private double strictness() {
    return switch (sensitivity) {
      case LOW -> 1.4;
      case NORMAL -> 1;
      case HIGH -> 0.8;
    };
  }
}
