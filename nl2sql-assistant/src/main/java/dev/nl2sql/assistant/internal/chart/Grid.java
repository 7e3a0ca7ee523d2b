package dev.nl2sql.assistant.internal.chart;

import dev.nl2sql.assistant.chart.ChartSeries;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Series of numbers along an axis.
 *
 * @param splitBy the dimension whose values name the series, or null if each is a measure
 * @param measure what the numbers are, or empty if the series differ in that
 */
public record Grid(Axis axis, List<ChartSeries> series, @Nullable String splitBy, String measure) {
  /** Beyond this factor, the smaller measure would be a flat line beside the larger. */
  private static final double COMPARABLE = 8;

  static Grid of(Axis axis, List<ChartSeries> series) {
    List<String> names = Axis.distinct(series.stream().map(ChartSeries::name).toList());
    return new Grid(
        axis,
        IntStream.range(0, names.size())
            .mapToObj(i -> ChartSeries.of(names.get(i), series.get(i).values()))
            .toList(),
        null,
        names.size() == 1 ? names.get(0) : "");
  }

  static DoubleStream numbers(ChartSeries series) {
    return series.values().stream().filter(Objects::nonNull).mapToDouble(Number::doubleValue);
  }

  static double peak(ChartSeries series) {
    return numbers(series).map(Math::abs).max().orElse(0);
  }

  DoubleStream numbers() {
    return series.stream().flatMapToDouble(Grid::numbers);
  }

  boolean isSplit() {
    return splitBy != null;
  }

  List<String> names() {
    return series.stream().map(ChartSeries::name).toList();
  }

  Grid withSeries(List<ChartSeries> kept) {
    return isSplit() ? new Grid(axis, kept, splitBy, measure) : of(axis, kept);
  }

  Grid select(List<Integer> positions) {
    List<ChartSeries> selected = new ArrayList<>();
    for (ChartSeries one : series) {
      List<@Nullable Number> values = new ArrayList<>();
      positions.forEach(position -> values.add(one.values().get(position)));
      selected.add(ChartSeries.of(one.name(), values));
    }
    return new Grid(axis.select(positions), List.copyOf(selected), splitBy, measure);
  }

  /** Groups the series that can share a scale. */
  List<Grid> panels() {
    if (isSplit()) {
      return List.of(this);
    }
    List<List<ChartSeries>> groups = new ArrayList<>();
    for (ChartSeries one : series) {
      groups.stream()
          .filter(group -> group.stream().allMatch(other -> comparable(one, other)))
          .findFirst()
          .ifPresentOrElse(
              group -> group.add(one), () -> groups.add(new ArrayList<>(List.of(one))));
    }
    return groups.stream().map(this::withSeries).toList();
  }

  private static boolean comparable(ChartSeries one, ChartSeries other) {
    double smaller = Math.min(peak(one), peak(other));
    return ColumnName.of(one.name()).isRatio() == ColumnName.of(other.name()).isRatio()
        && (smaller == 0 || Math.max(peak(one), peak(other)) <= smaller * COMPARABLE);
  }
}
