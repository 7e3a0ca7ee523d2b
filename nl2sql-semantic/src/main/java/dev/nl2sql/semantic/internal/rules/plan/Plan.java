package dev.nl2sql.semantic.internal.rules.plan;

import dev.nl2sql.semantic.internal.rules.domain.Domain;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One meaning of a question, free of its words and of SQL.
 *
 * @param things those that the question names, which must all be joined
 * @param subject what each row of the result stands for, if that is a thing
 * @param groups what rows are grouped by, including keys that are not shown
 * @param tally whether only the number of resulting rows is wanted
 */
public record Plan(
    Domain domain,
    List<Thing> things,
    Optional<Thing> subject,
    List<Operand> shown,
    boolean distinct,
    List<Condition> conditions,
    List<Operand> groups,
    Optional<Ordering> ordering,
    Optional<Comparison> comparison,
    boolean tally) {

  /** Everything that it shows, tests, groups or sorts by. */
  public List<Operand> operands() {
    Stream<Operand> compared =
        comparison.stream()
            .flatMap(
                c ->
                    c instanceof Comparison.Spans spans
                        ? Stream.of(new Operand.Plain(spans.date()))
                        : Stream.empty());
    return Stream.of(
            shown.stream(),
            conditions.stream().flatMap(condition -> condition.operands().stream()),
            groups.stream(),
            ordering.stream().map(Ordering::key),
            compared)
        .flatMap(each -> each)
        .distinct()
        .toList();
  }

  /** The measures among its operands. */
  public List<Operand> measures() {
    return operands().stream().filter(Operand::isMeasure).toList();
  }

  /** The properties that it reads. */
  public List<Property> properties() {
    return operands().stream().flatMap(operand -> operand.reads().stream()).distinct().toList();
  }

  /** Whether it asks for a declared metric. */
  public boolean hasFigure() {
    return operands().stream().anyMatch(Operand.Declared.class::isInstance);
  }

  /** The thing that must be absent. */
  public Optional<Thing> absent() {
    return conditions.stream()
        .filter(Condition.Without.class::isInstance)
        .map(c -> ((Condition.Without) c).thing())
        .findFirst();
  }
}
