package dev.nl2sql.analysis;

import dev.nl2sql.analysis.AnalysisException.Reason;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.NormalDistribution;

/** The mean of the same step in the latest seasons. */
final class StandardForecaster implements Forecaster {
  @Override
  public Forecast forecast(ForecastRequest request) {
    TimeSeries series = request.series();
    if (series.knownCount() < 4) {
      throw new AnalysisException(Reason.TOO_SHORT, "A forecast needs at least 4 known values.");
    }
    double[] y = series.values();
    int period =
        request
            .seasonalPeriods()
            .or(() -> series.step().map(TimeStep::calendarPeriods))
            .orElse(List.of())
            .stream()
            .filter(p -> 2 * p < y.length)
            .findFirst()
            .orElse(1);
    double spread =
        Math.sqrt(
                IntStream.range(period, y.length)
                    .mapToDouble(t -> Math.pow(y[t] - y[t - period], 2))
                    .filter(Double::isFinite)
                    .average()
                    .orElse(0))
            * new NormalDistribution().inverseCumulativeProbability(0.5 + request.level() / 2);
    double mean = Arrays.stream(y).filter(Double::isFinite).average().orElseThrow();
    double[] expected = new double[request.horizon()];
    Arrays.setAll(
        expected,
        h ->
            IntStream.iterate(y.length - period + h % period, t -> t >= 0, t -> t - period)
                .mapToDouble(t -> y[t])
                .filter(Double::isFinite)
                .limit(4)
                .average()
                .orElse(mean));
    return Forecast.builder(request)
        .expected(expected)
        .interval(
            Arrays.stream(expected).map(v -> v - spread).toArray(),
            Arrays.stream(expected).map(v -> v + spread).toArray())
        .seasonalPeriods(period > 1 ? List.of(period) : List.of())
        .methods(List.of("seasonal mean"))
        .build();
  }
}
