package dev.nl2sql.assistant;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.internal.files.Keys;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A step of a {@link Workflow}. A setting that does not suit its kind is refused when the assistant
 * is built. Immutable and thread-safe: each method returns a copy.
 */
public final class WorkflowStep {
  private static final Map<TemporalUnit, String> GRAINS =
      Map.of(
          ChronoUnit.DAYS,
          "day",
          ChronoUnit.WEEKS,
          "week",
          ChronoUnit.MONTHS,
          "month",
          IsoFields.QUARTER_YEARS,
          "quarter",
          ChronoUnit.YEARS,
          "year");

  private final Keys keys;

  private WorkflowStep(Keys keys) {
    this.keys = keys;
  }

  /**
   * Runs SQL as the asker. {@code {filters}} in it stands for the period and segment so far, and
   * {@code {parameter}} or {@code {step.column}} for a value, which is always written as a literal.
   */
  public static WorkflowStep query(String sql) {
    return new WorkflowStep(Keys.NONE.with("query", sql));
  }

  /** Runs an algorithm on the metric, period and segment so far. */
  public static WorkflowStep algorithm(Algorithm algorithm) {
    return new WorkflowStep(Keys.NONE.with("algorithm", algorithm.name()));
  }

  /** Runs steps if a test such as {@code "baseline.found or worst.total > 100"} holds. */
  public static WorkflowStep branch(String condition, WorkflowStep... then) {
    return new WorkflowStep(Keys.NONE.with("branch", condition).with("then", maps(then)));
  }

  /** Adds to the reply a chart of what an earlier step found, if it found anything to draw. */
  public static WorkflowStep chart(String step) {
    return new WorkflowStep(Keys.NONE.with("chart", step));
  }

  /** Names it for later steps. An algorithm has its own name by default, in lower case. */
  public WorkflowStep named(String name) {
    return with("name", name);
  }

  /** Makes a query or an algorithm, and the steps after it, about another metric. */
  public WorkflowStep metric(String metric) {
    return with("metric", metric);
  }

  /** Makes a query or an algorithm, and the steps after it, about the question's period again. */
  public WorkflowStep resetPeriod() {
    return reset("period");
  }

  /** Makes a query or an algorithm, and the steps after it, about the question's segment again. */
  public WorkflowStep resetSegment() {
    return reset("segment");
  }

  /** Has a query pass on the values of these dimensions in its first row as the segment. */
  public WorkflowStep passesSegment(String... columns) {
    return with("segment", List.of(columns));
  }

  /** Has a query pass on the days from one column's date to another's, in its first row. */
  public WorkflowStep passesPeriod(String firstDay, String lastDay) {
    return with("period", List.of(firstDay, lastDay));
  }

  /**
   * Has a query pass on the period that holds a column's date, in its first row.
   *
   * @param unit {@code DAYS}, {@code WEEKS} (from Monday), {@code MONTHS}, {@code YEARS} or {@link
   *     IsoFields#QUARTER_YEARS}
   * @throws IllegalArgumentException for any other unit
   */
  public WorkflowStep passesPeriod(String day, TemporalUnit unit) {
    String grain = GRAINS.get(requireNonNull(unit, "unit"));
    if (grain == null) {
      throw new IllegalArgumentException(
          "unit must be days, weeks, months, quarters or years: " + unit);
    }
    return with("period", List.of(day)).with("grain", grain);
  }

  /** Sets the steps that a branch runs if its test does not hold. */
  public WorkflowStep otherwise(WorkflowStep... steps) {
    return with("else", maps(steps));
  }

  /** Asks for a type of chart, which is used if it fits the data. */
  public WorkflowStep type(ChartType type) {
    return with("type", type.name());
  }

  /** Sets a chart's title, which may name values as {@link #say(String)} does. */
  public WorkflowStep title(String title) {
    return with("title", title);
  }

  /** Sets a chart's title in each language. */
  public WorkflowStep title(String english, String chinese) {
    return with("title", Map.of("en", english, "zh", chinese));
  }

  /**
   * Sets what the reply says of it, such as {@code "{worst.region} sold least."}. A branch says it
   * only if its test holds.
   */
  public WorkflowStep say(String text) {
    return with("say", text);
  }

  /** Sets what the reply says of it in each language. */
  public WorkflowStep say(String english, String chinese) {
    return with("say", Map.of("en", english, "zh", chinese));
  }

  static List<Map<String, Object>> maps(WorkflowStep... steps) {
    return Stream.of(steps).map(step -> step.keys.entries()).toList();
  }

  private WorkflowStep reset(String filter) {
    List<?> earlier = (List<?>) keys.entries().getOrDefault("reset", List.of());
    return with("reset", Stream.concat(earlier.stream(), Stream.of(filter)).distinct().toList());
  }

  private WorkflowStep with(String key, Object value) {
    return new WorkflowStep(keys.with(key, value));
  }
}
