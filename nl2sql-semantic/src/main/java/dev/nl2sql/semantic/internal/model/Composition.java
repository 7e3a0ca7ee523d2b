package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.view.MetricOutline;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * How a metric was declared, which its written-out formula no longer shows.
 *
 * @param components the metrics that it is computed from; none if it has aggregates of its own
 * @param arithmetic its value from theirs, or NaN
 */
public record Composition(
    String definition,
    MetricOutline.Kind kind,
    List<String> components,
    ToDoubleFunction<double[]> arithmetic) {

  /** Returns it for a user who may not read the definition. */
  public Composition withoutDefinition() {
    return new Composition("", kind, components, arithmetic);
  }
}
