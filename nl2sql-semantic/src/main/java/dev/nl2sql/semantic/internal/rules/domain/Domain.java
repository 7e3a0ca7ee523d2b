package dev.nl2sql.semantic.internal.rules.domain;

import java.util.List;
import java.util.Optional;

/** What questions can be about: one declared dataset, or the tables of the catalog. */
public sealed interface Domain permits DatasetDomain, CatalogDomain {
  /** The dataset's name, or empty text. */
  String name();

  /** The names of its things, properties and figures. */
  List<Entry> entries();

  /** All of its properties, in the order of their declaration. */
  List<Property> properties();

  /** Its declared metrics. */
  List<Figure> figures();

  /** Whether each {@code from} has at most one {@code to}, in only one way. */
  boolean reaches(Thing from, Thing to);

  /** The metric that is declared to count a thing. */
  Optional<Figure> counter(Thing thing);

  /** The dates that a period may be about when the question names none. */
  List<Property> datesOf(Referent subject);

  /** Whether someone declared it. */
  default boolean isDeclared() {
    return !name().isEmpty();
  }

  /** The properties of a thing. */
  default List<Property> properties(Thing owner) {
    return properties().stream().filter(property -> property.owner().equals(owner)).toList();
  }

  /** The properties of a thing that have a trait. */
  default List<Property> properties(Thing owner, Property.Trait trait) {
    return properties(owner).stream().filter(property -> property.is(trait)).toList();
  }
}
