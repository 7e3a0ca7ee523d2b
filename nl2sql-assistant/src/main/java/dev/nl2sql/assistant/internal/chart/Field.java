package dev.nl2sql.assistant.internal.chart;

import dev.nl2sql.assistant.chart.ChartSeries;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column with its role.
 *
 * @param texts each row's value as text
 * @param values each row's value as the role needs it: an OffsetDateTime, a Long that sorts a
 *     period or a step, a Number, or the text
 */
public record Field(
    String name, Role role, List<@Nullable String> texts, List<@Nullable Object> values) {
  /** What a column is to a reader. */
  public enum Role {
    TIME,
    /** Years, quarters, hours and the like, which have an order but no date. */
    PERIOD,
    /** Whole numbers that rows were grouped by, such as a rating. */
    STEP,
    CATEGORY,
    IDENTIFIER,
    MEASURE,
    /** Ranks, bytes, lists and columns of nothing but NULL. */
    OTHER
  }

  boolean isOrdered() {
    return role == Role.TIME || role == Role.PERIOD || role == Role.STEP;
  }

  /** Whether it tells the rows apart. */
  public boolean isDimension() {
    return role != Role.MEASURE && role != Role.OTHER;
  }

  int distinct() {
    return new HashSet<>(values).size();
  }

  ChartSeries series() {
    List<@Nullable Number> numbers = new ArrayList<>();
    values.forEach(value -> numbers.add(value instanceof Number number ? number : null));
    return ChartSeries.of(name, numbers);
  }
}
