package dev.nl2sql.assistant.internal.chart;

import dev.nl2sql.QueryResult;
import dev.nl2sql.assistant.chart.ChartType;
import java.util.List;

/**
 * The drawings that fit some data, best first.
 *
 * @param outline the question and the data's shape in words, with no value in it
 */
public record Choices(QueryResult data, List<Drawing> drawings, String outline) {
  public List<ChartType> types() {
    return drawings.stream().map(Drawing::type).toList();
  }

  public Drawing drawing(ChartType type) {
    return drawings.stream()
        .filter(drawing -> drawing.type() == type)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    type + " does not fit this data; the types that do are " + types()));
  }
}
