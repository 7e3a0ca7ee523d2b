package dev.nl2sql.analysis;

import dev.nl2sql.analysis.AnalysisException.Reason;
import dev.nl2sql.analysis.internal.forecast.Ensemble;
import dev.nl2sql.analysis.internal.season.Seasonality;
import dev.nl2sql.analysis.internal.season.Signals;
import dev.nl2sql.analysis.internal.season.Zeros;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Prepares a series for the {@link Ensemble}, and words the result. */
final class StandardForecaster implements Forecaster {
  private static final int FEWEST_VALUES = 4;
  private static final int RELIABLE_VALUES = 20;
  private static final int USUAL_HISTORY = 1500;
  private static final int LONGEST_HISTORY = 50_000;

  @Override
  public Forecast forecast(ForecastRequest request) {
    TimeSeries series = request.series();
    List<Integer> calendar = series.step().map(TimeStep::calendarPeriods).orElse(List.of());
    double[] all = series.values();
    int end = all.length;
    while (end > 0 && Double.isNaN(all[end - 1])) {
      end--;
    }
    int start =
        Math.max(
            0, end - historyFor(request.seasonalPeriods().orElse(calendar), request.horizon()));
    Forecast.Builder forecast = Forecast.builder(request);
    if (start > 0) {
      forecast.note(Notes.latestStepsOnly(end - start));
    }
    int idle = Zeros.beforeLaunch(Arrays.copyOfRange(all, start, end));
    if (idle > 0) {
      forecast.note(Notes.leadingZeros(idle));
      start += idle;
    }
    while (start < end && Double.isNaN(all[start])) {
      start++;
    }
    double[] history = Arrays.copyOfRange(all, start, end);
    int skipped = all.length - end;
    check(history, skipped, request.horizon(), forecast);

    double magnitude = Signals.magnitude(history);
    double[] y = Signals.map(history, value -> value / magnitude);
    List<Integer> periods = periods(request, y, calendar, forecast);
    List<Integer> possible =
        request.seasonalPeriods().isPresent()
            ? List.of()
            : calendar.stream()
                .filter(p -> !periods.contains(p) && isTestable(p, y.length) && y.length < 4L * p)
                .toList();
    Ensemble ensemble =
        Ensemble.of(y, periods, possible, skipped + request.horizon(), request.level());
    if (ensemble.outliers() > 0) {
      forecast.note(Notes.outliersSetAside(ensemble.outliers()));
    }
    if (ensemble.endsInOutlier()) {
      forecast.note(Notes.unusualLatestValue());
    }

    double floor = Signals.quantile(y, 0) >= 0 ? 0 : -Double.MAX_VALUE;
    double[] expected = new double[request.horizon()];
    double[] lower = new double[expected.length];
    double[] upper = new double[expected.length];
    for (int h = 0; h < expected.length; h++) {
      double value = ensemble.expected()[skipped + h];
      double halfWidth = ensemble.halfWidths()[skipped + h];
      expected[h] = value * magnitude;
      lower[h] = Math.max(floor, value - halfWidth) * magnitude;
      upper[h] = (value + halfWidth) * magnitude;
      if (Double.isInfinite(lower[h]) || Double.isInfinite(upper[h])) {
        throw new AnalysisException(Reason.TOO_LARGE, "The forecast is too large for a double.");
      }
    }
    return forecast
        .expected(expected)
        .interval(lower, upper)
        .seasonalPeriods(ensemble.periods())
        .methods(ensemble.methods())
        .build();
  }

  /** The distant past costs time and says little, once it holds enough of the longest season. */
  private static int historyFor(List<Integer> periods, int horizon) {
    long longest = periods.stream().filter(p -> p <= LONGEST_HISTORY / 2).reduce(0, Math::max);
    return (int)
        Math.min(LONGEST_HISTORY, Math.max(USUAL_HISTORY, Math.max(6 * longest, 10L * horizon)));
  }

  private static void check(double[] history, int skipped, int horizon, Forecast.Builder forecast) {
    long known = Arrays.stream(history).filter(Double::isFinite).count();
    if (known < FEWEST_VALUES) {
      throw new AnalysisException(
          Reason.TOO_SHORT,
          "A forecast needs at least %s known, recent values, but got %s."
              .formatted(FEWEST_VALUES, known));
    }
    if (skipped + horizon > ForecastRequest.MAX_HORIZON) {
      throw new AnalysisException(
          Reason.TOO_LARGE,
          "The forecast ends %s steps after the last known value; the limit is %s."
              .formatted(skipped + horizon, ForecastRequest.MAX_HORIZON));
    }
    if (Signals.quantile(history, 0) == Signals.quantile(history, 1)) {
      forecast.note(Notes.constantHistory());
    } else if (known < RELIABLE_VALUES || skipped + horizon > known / 2) {
      forecast.note(Notes.shortHistory());
    }
    if (known < history.length / 2) {
      forecast.note(Notes.sparseHistory());
    }
  }

  private static List<Integer> periods(
      ForecastRequest request, double[] y, List<Integer> calendar, Forecast.Builder forecast) {
    List<Integer> periods = new ArrayList<>();
    for (int period : request.seasonalPeriods().orElseGet(() -> Seasonality.detect(y, calendar))) {
      if (isTestable(period, y.length)) {
        periods.add(period);
      } else {
        forecast.note(Notes.seasonTooLong(period));
      }
    }
    return periods;
  }

  /** Whether a cycle leaves enough values after it to try a forecast on. */
  private static boolean isTestable(int period, int size) {
    return size >= Math.max(1.4 * period, Math.min(2.0 * period, period + 8.0));
  }
}
