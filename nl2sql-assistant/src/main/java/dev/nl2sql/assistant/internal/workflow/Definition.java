package dev.nl2sql.assistant.internal.workflow;

import dev.nl2sql.assistant.Algorithm;
import dev.nl2sql.assistant.chart.ChartType;
import dev.nl2sql.assistant.internal.workflow.message.Cover;
import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.files.Node;
import dev.nl2sql.internal.time.Grain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A workflow that has been read and checked.
 *
 * @param parameters its own, each with its default; one with none must be given
 * @param defaults the metric, period and segment that hold if a call names none
 */
record Definition(
    String name,
    String description,
    List<Cover> covers,
    Map<String, Optional<String>> parameters,
    Map<String, String> defaults,
    List<Step> steps,
    Location location) {

  /** The parameters that every workflow has. */
  static final List<String> FOCUS = List.of("metric", "period", "segment");

  /** Its steps in order, with those of its branches. */
  List<Step> everyStep() {
    return flatten(steps).toList();
  }

  List<Algorithm> algorithms() {
    return everyStep().stream()
        .flatMap(
            step ->
                step.action() instanceof Analyse analysis
                    ? Stream.of(analysis.algorithm())
                    : Stream.empty())
        .toList();
  }

  /** Whether it analyses a metric, and names none itself. */
  boolean needsToBeToldAMetric() {
    return !algorithms().isEmpty()
        && !defaults.containsKey("metric")
        && everyStep().stream().allMatch(step -> step.metric().isEmpty());
  }

  private static Stream<Step> flatten(List<Step> steps) {
    return steps.stream()
        .flatMap(
            step ->
                step.action() instanceof Branch branch
                    ? Stream.of(
                            Stream.of(step), flatten(branch.then()), flatten(branch.otherwise()))
                        .flatMap(each -> each)
                    : Stream.of(step));
  }

  /**
   * One step.
   *
   * @param metric the metric that it and the later steps are about, if that changes
   * @param reset which of the period and the segment go back to those of the question
   * @param say what the reply says of it, in place of an algorithm's own words
   */
  record Step(
      String name, Action action, Optional<Node> metric, List<String> reset, Optional<Words> say) {}

  /** A text in English and in Chinese, which may be the same one. */
  record Words(Template english, Template chinese) {}

  sealed interface Action {}

  /**
   * A query.
   *
   * @param segment the columns of its first row that become the segment
   * @param period the column of the period's first day, and perhaps that of its last
   * @param grain the length of a period that has only a first day
   */
  record Query(Template sql, List<String> segment, List<String> period, Grain grain, Node node)
      implements Action {}

  record Analyse(Algorithm algorithm) implements Action {}

  record Branch(Condition condition, List<Step> then, List<Step> otherwise) implements Action {}

  record Draw(String step, Optional<ChartType> type, Optional<Words> title) implements Action {}
}
