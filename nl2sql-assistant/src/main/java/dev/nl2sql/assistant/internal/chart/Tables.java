package dev.nl2sql.assistant.internal.chart;

import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.assistant.chart.ChartSeries;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a table of numbers that came from no query. */
final class Tables {
  private Tables() {}

  static QueryResult of(String labelName, List<String> labels, List<ChartSeries> series) {
    List<ResultColumn> columns = new ArrayList<>(List.of(ResultColumn.of(labelName, "VARCHAR")));
    series.forEach(one -> columns.add(ResultColumn.of(one.name(), "DOUBLE")));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int i = 0; i < labels.size(); i++) {
      List<@Nullable Object> row = new ArrayList<>();
      row.add(labels.get(i));
      for (ChartSeries one : series) {
        row.add(one.values().get(i));
      }
      rows.add(row);
    }
    return QueryResult.of(columns, rows);
  }
}
