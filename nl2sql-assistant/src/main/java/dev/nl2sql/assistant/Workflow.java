package dev.nl2sql.assistant;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.internal.files.Keys;
import dev.nl2sql.internal.files.Node;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A workflow declared in code, with all that a file can say. It is checked when the assistant is
 * built. Immutable and thread-safe: each method returns a copy.
 *
 * <pre>{@code
 * Workflow.named("weakest_region")
 *     .covers("(weakest|worst) region")
 *     .parameter("metric", "revenue")
 *     .parameter("period", "last week")
 *     .steps(
 *         WorkflowStep.query("SELECT region, revenue FROM sales WHERE {filters} ORDER BY 2 LIMIT 1")
 *             .passesSegment("region"),
 *         WorkflowStep.algorithm(Algorithm.BASELINE));
 * }</pre>
 */
public final class Workflow {
  private final String name;
  private final Keys keys;

  private Workflow(String name, Keys keys) {
    this.name = name;
    this.keys = keys;
  }

  /** Starts a workflow. One with a built-in workflow's name replaces it. */
  public static Workflow named(String name) {
    return new Workflow(requireNonNull(name, "name"), Keys.NONE);
  }

  /** The name by which it is called. */
  public String name() {
    return name;
  }

  /** Says what it is for, to people and to the agent. */
  public Workflow description(String description) {
    return with("description", requireNonNull(description, "description"));
  }

  /**
   * Adds questions that it covers, such as {@code "why {metric} (drop|fall) *"}. A message needs
   * every word of one, in any order, and may have words that are not understood only if there is a
   * star. With none, the workflow is only called by name.
   */
  public Workflow covers(String... patterns) {
    return plus("covers", List.of(patterns));
  }

  /**
   * Adds a parameter, which is a number if its default is one and otherwise text. Every workflow
   * has {@code metric}, {@code period} and {@code segment}; for those this sets the default.
   */
  public Workflow parameter(String parameter, String byDefault) {
    return withParameter(parameter, requireNonNull(byDefault, "byDefault"));
  }

  /** Adds a text parameter that every call must give. */
  public Workflow parameter(String parameter) {
    return withParameter(parameter, null);
  }

  /** Adds steps, of which there may be 100. */
  public Workflow steps(WorkflowStep... steps) {
    return plus("steps", WorkflowStep.maps(steps));
  }

  /** Returns its declaration as a workflow file would hold it. */
  Node declaration() {
    return Node.of(keys.entries());
  }

  @Override
  public String toString() {
    return name;
  }

  private Workflow withParameter(String parameter, @Nullable String byDefault) {
    Map<Object, @Nullable Object> all =
        new LinkedHashMap<>((Map<?, ?>) keys.entries().getOrDefault("parameters", Map.of()));
    all.put(requireNonNull(parameter, "parameter"), byDefault);
    return with("parameters", Collections.unmodifiableMap(all));
  }

  private Workflow plus(String key, List<?> more) {
    return new Workflow(name, keys.plus(key, more));
  }

  private Workflow with(String key, Object value) {
    return new Workflow(name, keys.with(key, value));
  }
}
