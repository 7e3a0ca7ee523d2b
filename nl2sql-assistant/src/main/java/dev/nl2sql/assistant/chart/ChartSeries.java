package dev.nl2sql.assistant.chart;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Named numbers, one for each label of a chart. Immutable. */
public final class ChartSeries {
  private final String name;
  private final List<@Nullable Number> values;

  private ChartSeries(String name, List<@Nullable Number> values) {
    this.name = name;
    this.values = values;
  }

  /** Returns a series. A null, NaN or infinite value is a gap. */
  public static ChartSeries of(String name, List<? extends @Nullable Number> values) {
    List<@Nullable Number> copy = new ArrayList<>(values.size());
    for (Number value : values) {
      copy.add(value != null && Double.isFinite(value.doubleValue()) ? value : null);
    }
    return new ChartSeries(requireNonNull(name, "name"), Collections.unmodifiableList(copy));
  }

  /** Returns a series. A NaN or infinite value is a gap. */
  public static ChartSeries of(String name, double... values) {
    return of(name, Arrays.stream(values).boxed().toList());
  }

  /** What a legend calls it. */
  public String name() {
    return name;
  }

  /** The finite values, with null for a gap. */
  public List<@Nullable Number> values() {
    return values;
  }

  /** Leaves out the values, so that logging a series shows no data. */
  @Override
  public String toString() {
    return "ChartSeries[" + values.size() + " values]";
  }
}
