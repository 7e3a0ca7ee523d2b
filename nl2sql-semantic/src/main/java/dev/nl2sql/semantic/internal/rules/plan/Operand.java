package dev.nl2sql.semantic.internal.rules.plan;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.rules.domain.Figure;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a query can show, compare or sort by. */
public sealed interface Operand {
  /** A property as it is stored. */
  record Plain(Property property) implements Operand {}

  /** The period in which a date lies. The date is null while the question has not said which. */
  record Bucket(@Nullable Property date, Grain grain) implements Operand {}

  /** SUM, AVG, MIN or MAX of a property, or COUNT of its different values. */
  record Aggregate(String function, Property property) implements Operand {}

  /** The number of things. */
  record Count(Thing thing) implements Operand {}

  /** A declared metric. */
  record Declared(Figure figure) implements Operand {}

  /** Whether it is one number for many rows. */
  default boolean isMeasure() {
    return !(this instanceof Plain || this instanceof Bucket);
  }

  /** The property that it reads. */
  default Optional<Property> reads() {
    if (this instanceof Plain plain) {
      return Optional.of(plain.property());
    } else if (this instanceof Bucket bucket) {
      return Optional.ofNullable(bucket.date());
    }
    return this instanceof Aggregate aggregate
        ? Optional.of(aggregate.property())
        : Optional.empty();
  }

  /** The things from whose rows it comes. */
  default List<Thing> owners() {
    if (this instanceof Count count) {
      return List.of(count.thing());
    }
    return this instanceof Declared declared
        ? declared.figure().homes()
        : reads().map(Property::owner).stream().toList();
  }
}
