package dev.nl2sql.semantic.internal.rules.plan;

import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What rows or groups must meet. */
public sealed interface Condition {
  /**
   * The property holds one of the values, or none of them.
   *
   * @param listed whether they were joined by "and", which may ask for a figure for each
   */
  record OneOf(Property property, List<String> values, boolean negated, boolean listed)
      implements Condition {}

  /** The operand stands to a number as a sign such as {@code >=} says. */
  record Compare(Operand operand, String sign, BigDecimal number) implements Condition {}

  /** The operand lies between two numbers, both included. */
  record Between(Operand operand, BigDecimal low, BigDecimal high) implements Condition {}

  /** The property stands to its average over all rows as the sign says. */
  record BeyondAverage(Property property, String sign) implements Condition {}

  /** The property has some text in it, where the {@code s} of a shape such as {@code s%} stands. */
  record Contains(Property property, String shape, String text) implements Condition {}

  /** The property has no value, or has one. */
  record Missing(Property property, boolean negated) implements Condition {}

  /** A date lies in one of the spans. It is null while the question has not said which date. */
  record During(@Nullable Property date, List<Span> spans) implements Condition {}

  /** No such thing refers to the row; conditions on that thing say which of them count. */
  record Without(Thing thing) implements Condition {}

  /** One of two conditions holds. */
  record Either(Condition first, Condition second) implements Condition {}

  /** What it tests. */
  default List<Operand> operands() {
    if (this instanceof Compare compare) {
      return List.of(compare.operand());
    } else if (this instanceof Between between) {
      return List.of(between.operand());
    } else if (this instanceof Either either) {
      return Stream.of(either.first(), either.second())
          .flatMap(each -> each.operands().stream())
          .distinct()
          .toList();
    }
    return tested().<Operand>map(Operand.Plain::new).stream().toList();
  }

  private Optional<Property> tested() {
    if (this instanceof OneOf oneOf) {
      return Optional.of(oneOf.property());
    } else if (this instanceof BeyondAverage beyond) {
      return Optional.of(beyond.property());
    } else if (this instanceof Contains contains) {
      return Optional.of(contains.property());
    } else if (this instanceof Missing missing) {
      return Optional.of(missing.property());
    }
    return this instanceof During during ? Optional.ofNullable(during.date()) : Optional.empty();
  }

  /** Whether it tests groups rather than rows. */
  default boolean isOnMeasure() {
    return operands().stream().anyMatch(Operand::isMeasure);
  }

  /** Whether it says what a row is not. */
  default boolean isNegative() {
    return (this instanceof OneOf oneOf && oneOf.negated())
        || (this instanceof Compare compare && compare.sign().equals("<>"))
        || (this instanceof Either either
            && (either.first().isNegative() || either.second().isNegative()));
  }
}
