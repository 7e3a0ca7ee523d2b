package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Sql;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The charts that several algorithms draw. */
final class Charts {
  private Charts() {}

  /** Lines over a series' units, from one index up to another. */
  static Chart overTime(Speech speech, Series series, int from, int to, List<ChartSeries> lines) {
    List<String> days =
        IntStream.range(from, to).mapToObj(i -> series.span(i, i).first().toString()).toList();
    return Chart.of(speech.of("date", "日期"), days, lines.toArray(ChartSeries[]::new))
        .withLanguage(speech.language());
  }

  /** Bars of actual and expected values, from rows that start with a label and those two. */
  static Chart beside(Speech speech, String what, List<List<@Nullable Object>> rows) {
    return Chart.of(
            what,
            rows.stream().map(row -> String.valueOf(row.get(0))).toList(),
            ChartSeries.of(
                speech.of("actual", "实际值"),
                rows.stream().mapToDouble(row -> Sql.number(row.get(1))).toArray()),
            ChartSeries.of(
                speech.of("expected", "预期值"),
                rows.stream().mapToDouble(row -> Sql.number(row.get(2))).toArray()))
        .withLanguage(speech.language());
  }
}
