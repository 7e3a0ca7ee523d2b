package dev.nl2sql.assistant.internal.chart;

import static java.util.stream.Collectors.toSet;

import dev.nl2sql.analysis.AnomalyReport;
import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.chart.ChartType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** Draws actual values against expected ones and their range. */
public final class Bands {
  private static final int MIN_HISTORY = 120;
  private static final int HORIZONS_OF_HISTORY = 6;
  private static final int MAX_STEPS = 25_000;

  private Bands() {}

  /** A long history is cut, lest the forecast be a sliver at its end. */
  public static Choices forecast(
      String measure, TimeSeries history, Forecast forecast, Locale language) {
    int kept =
        Math.min(history.size(), Math.max(MIN_HISTORY, HORIZONS_OF_HISTORY * forecast.horizon()));
    int from = history.size() - kept;
    int size = kept + forecast.horizon();
    List<ChartSeries> series =
        List.of(
            ChartSeries.of(Phrases.ACTUAL.in(language), at(0, tail(history.values(), from), size)),
            estimate(Phrases.FORECAST.in(language), at(kept, forecast.expected(), size)),
            estimate(Phrases.LOWER.in(language), at(kept, forecast.lower(), size)),
            estimate(Phrases.UPPER.in(language), at(kept, forecast.upper(), size)));
    List<String> notes = new ArrayList<>();
    notes.add(Phrases.LEVEL.with(Numbers.brief(100 * forecast.level(), language)).in(language));
    notes.addAll(cut(from, history.size(), language));
    return choices(
        new Grid(axis(history, from, size, language), series, null, measure), notes, Set.of());
  }

  public static Choices anomalies(String measure, AnomalyReport report, Locale language) {
    int size = report.series().size();
    int from = Math.max(0, size - MAX_STEPS);
    Axis axis = axis(report.series(), from, size - from, language);
    List<ChartSeries> series =
        List.of(
            ChartSeries.of(Phrases.ACTUAL.in(language), tail(report.series().values(), from)),
            estimate(Phrases.EXPECTED.in(language), tail(report.expected(), from)),
            estimate(Phrases.LOWER.in(language), tail(report.lower(), from)),
            estimate(Phrases.UPPER.in(language), tail(report.upper(), from)));
    Set<String> marks =
        report.anomalies().stream()
            .flatMapToInt(
                one -> IntStream.rangeClosed(Math.max(from, one.startIndex()), one.endIndex()))
            .mapToObj(step -> axis.labels().get(step - from))
            .collect(toSet());
    return choices(new Grid(axis, series, null, measure), cut(from, size, language), marks);
  }

  private static List<String> cut(int from, int size, Locale language) {
    return from == 0
        ? List.of()
        : List.of(Phrases.RECENT.with(Numbers.text(size - from), Numbers.text(size)).in(language));
  }

  private static double[] tail(double[] values, int from) {
    return Arrays.copyOfRange(values, from, values.length);
  }

  private static Choices choices(Grid grid, List<String> notes, Set<String> marks) {
    return new Choices(
        Tables.of(grid.axis().name(), grid.axis().labels(), grid.series()),
        List.of(
            new Drawing(ChartType.LINE, grid, List.copyOf(notes), true, marks), Drawing.table()),
        "Actual and expected values over time");
  }

  private static Axis axis(TimeSeries series, int from, int size, Locale language) {
    if (!series.hasTimes()) {
      List<String> steps =
          IntStream.rangeClosed(from + 1, from + size).mapToObj(Integer::toString).toList();
      return new Axis(Phrases.STEP.in(language), steps, true, List.of());
    }
    List<OffsetDateTime> times =
        IntStream.range(from, from + size)
            .mapToObj(i -> series.time(i).atOffset(ZoneOffset.UTC))
            .toList();
    return new Axis(Phrases.TIME.in(language), Times.labels(times), true, times);
  }

  private static double[] at(int start, double[] values, int size) {
    double[] padded = new double[size];
    Arrays.fill(padded, Double.NaN);
    System.arraycopy(values, 0, padded, start, values.length);
    return padded;
  }

  /** Seventeen digits of an estimate would claim too much. */
  private static ChartSeries estimate(String name, double[] values) {
    double peak = Grid.peak(ChartSeries.of(name, values));
    int decimals = peak == 0 ? 0 : Math.max(2, 4 - (int) Math.floor(Math.log10(peak)));
    return ChartSeries.of(
        name,
        Arrays.stream(values)
            .map(
                v ->
                    Double.isFinite(v)
                        ? BigDecimal.valueOf(v)
                            .setScale(decimals, RoundingMode.HALF_UP)
                            .doubleValue()
                        : v)
            .toArray());
  }
}
