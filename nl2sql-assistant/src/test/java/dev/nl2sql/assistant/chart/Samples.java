package dev.nl2sql.assistant.chart;

import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.analysis.Anomaly;
import dev.nl2sql.analysis.AnomalyReport;
import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.analysis.ForecastRequest;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.analysis.TimeStep;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Results and charts of every shape. */
final class Samples {
  static final String HOSTILE = "</script><img src=x onerror=window.hit=1>'\"&amp;\\";
  static final LocalDate DAY = LocalDate.of(2025, 3, 1);

  private Samples() {}

  /** The names are separated by bars, and the cells follow row by row. */
  static QueryResult result(String names, Object... cells) {
    int width = names.split("\\|", -1).length;
    return rows(
        names, cells.length / width, i -> Arrays.copyOfRange(cells, i * width, (i + 1) * width));
  }

  static QueryResult rows(String names, int count, IntFunction<Object[]> row) {
    return QueryResult.of(
        Stream.of(names.split("\\|", -1)).map(name -> ResultColumn.of(name, "")).toList(),
        IntStream.range(0, count).mapToObj(i -> Arrays.asList(row.apply(i))).toList());
  }

  static Object[] row(Object... cells) {
    return cells;
  }

  static QueryResult regions() {
    return result(
        "地区|销售额", "华东", 1_284_300.5, "华北", 842_100L, "华南", 611_000L, "西南", 233_900L, null, 41_000L);
  }

  static QueryResult days() {
    return rows("day|orders", 5, i -> row(DAY.plusDays(i).toString(), 40 + (long) i * i));
  }

  static QueryResult crossed(int months, int groups) {
    return rows(
        "month|category|revenue",
        months * groups,
        i ->
            row(
                DAY.plusMonths(i / groups).toString().substring(0, 7),
                "类别 " + i % groups,
                9_000.0 * (1 + i % groups) + 4_000 * Math.sin(i)));
  }

  static Chart forecast() {
    TimeSeries history = TimeSeries.of(DAY.atStartOfDay(), TimeStep.DAY, weekly(0, 150, 1));
    Forecast forecast =
        Forecast.builder(ForecastRequest.of(history, 14))
            .expected(weekly(150, 164, 1))
            .interval(weekly(150, 164, 0.85), weekly(150, 164, 1.15))
            .build();
    return Chart.of("revenue", history, forecast);
  }

  static Chart anomalies() {
    double[] values = weekly(0, 60, 1.02);
    values[40] = 9_000;
    values[41] = 11_000;
    values[20] = Double.NaN;
    TimeSeries series = TimeSeries.of(DAY.atStartOfDay(), TimeStep.DAY, values);
    double[][] band = {weekly(0, 60, 1), weekly(0, 60, 0.85), weekly(0, 60, 1.15)};
    Stream.of(band).forEach(edge -> Arrays.fill(edge, 0, 7, Double.NaN));
    Anomaly dip =
        Anomaly.builder(series, Anomaly.Kind.DIP, 40, 41).expected(20_000, 17_000, 23_000).build();
    return Chart.of("revenue", AnomalyReport.of(series, List.of(dip), band[0], band[1], band[2]));
  }

  private static double[] weekly(int from, int to, double factor) {
    return IntStream.range(from, to)
        .mapToDouble(i -> factor * (20_000 + 40 * i + 3_000 * Math.sin(i * 2 * Math.PI / 7)))
        .toArray();
  }

  /** Between them, these take every branch of every type. */
  static List<Chart> gallery() {
    return List.of(
        Chart.of(regions()),
        Chart.of(days()),
        Chart.of(
            result(
                "name|a.b[0]|a.b[0]|" + HOSTILE,
                HOSTILE,
                1L,
                2L,
                3L,
                "__proto__",
                2L,
                -1L,
                null,
                "constructor",
                3L,
                4L,
                5L)),
        Chart.of(
            result(
                HOSTILE + "|kind|n",
                HOSTILE,
                "toString",
                1L,
                HOSTILE,
                HOSTILE,
                -2L,
                "b",
                "toString",
                3L,
                "b",
                HOSTILE,
                4L)),
        Chart.of(result("region|orders|revenue|refund_rate", "East", 1_204L, 283_019.5, 0.0312)),
        Chart.of(
            rows(
                "month|revenue|orders|conversion_rate",
                12,
                i ->
                    row(
                        DAY.plusMonths(i),
                        90_000.0 + i * i * 700,
                        i == 5 ? null : 800L + i * 31 % 90,
                        0.03 + i % 4 * 0.002))),
        Chart.of(crossed(6, 3)),
        forecast(),
        anomalies(),
        Chart.of(
            rows(
                "day|kind|n",
                6,
                i ->
                    row(
                        DAY.plusDays(i / 3),
                        List.of("toString", "__proto__", HOSTILE).get(i % 3),
                        i + 1L))));
  }
}
