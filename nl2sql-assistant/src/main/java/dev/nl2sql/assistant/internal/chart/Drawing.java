package dev.nl2sql.assistant.internal.chart;

import dev.nl2sql.assistant.chart.ChartType;
import java.util.List;
import java.util.Set;

/**
 * Exactly what one type of chart shows.
 *
 * @param banded whether the series are the actual values, the expected ones, and their two bounds
 * @param marks the labels of anomalies
 */
public record Drawing(
    ChartType type, Grid grid, List<String> notes, boolean banded, Set<String> marks) {
  static Drawing of(ChartType type, Grid grid, List<String> notes) {
    return new Drawing(type, grid, List.copyOf(notes), false, Set.of());
  }

  static Drawing table() {
    return of(ChartType.TABLE, Grid.of(Axis.of("", List.of()), List.of()), List.of());
  }
}
