package dev.nl2sql.assistant.internal.chart;

import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The distinct labels along one side of a chart.
 *
 * @param ordered whether the labels have an order of their own, as periods do
 * @param times the time of each label, or empty if they are not times
 */
public record Axis(String name, List<String> labels, boolean ordered, List<OffsetDateTime> times) {
  static Axis of(String name, List<String> labels) {
    return new Axis(name, distinct(labels), false, List.of());
  }

  /** Numbers the repeats, which a chart would otherwise draw on top of each other. */
  static List<String> distinct(List<String> labels) {
    Set<String> taken = new LinkedHashSet<>();
    Map<String, Integer> repeats = new HashMap<>();
    for (String label : labels) {
      String free = label;
      while (!taken.add(free)) {
        free = label + " (" + (repeats.merge(label, 1, Integer::sum) + 1) + ")";
      }
    }
    return List.copyOf(taken);
  }

  int size() {
    return labels.size();
  }

  boolean isTime() {
    return !times.isEmpty();
  }

  Axis select(List<Integer> positions) {
    return new Axis(
        name,
        positions.stream().map(labels::get).toList(),
        ordered,
        isTime() ? positions.stream().map(times::get).toList() : times);
  }

  /**
   * The clock's readings, as if in UTC, which is the one zone that Vega draws alike for every
   * viewer. Times of day are read on one clock, lest an hour that repeats in autumn double back.
   */
  List<LocalDateTime> readings() {
    boolean days = times.stream().allMatch(time -> time.toLocalTime().equals(LocalTime.MIDNIGHT));
    return times.stream()
        .map(time -> days ? time : time.withOffsetSameInstant(times.get(0).getOffset()))
        .map(OffsetDateTime::toLocalDateTime)
        .toList();
  }
}
