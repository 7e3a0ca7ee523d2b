package dev.nl2sql.semantic.internal.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tables that are queried as one, by business names.
 *
 * @param attributes the entities, time dimensions, dimensions and tags, each kind in file order
 */
public record Dataset(
    Label label,
    List<Role> roles,
    Joins joins,
    List<Attribute> attributes,
    List<Metric> metrics,
    List<DefaultFilter> defaultFilters,
    List<Summary> summaries) {

  /** The name that a FROM clause uses. */
  public String name() {
    return label.name();
  }

  /** The attributes, then the metrics. */
  public List<Field> fields() {
    return Stream.<Field>concat(attributes.stream(), metrics.stream()).toList();
  }

  /** The fields of one kind. */
  public <T extends Field> List<T> fields(Class<T> kind) {
    return fields().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The field with this name, or else all those that have it as an alias. */
  public List<Field> find(String written) {
    String key = Label.key(written);
    List<Field> named =
        fields().stream().filter(field -> Label.key(field.name()).equals(key)).toList();
    return named.isEmpty()
        ? fields().stream()
            .filter(field -> field.label().aliases().stream().map(Label::key).anyMatch(key::equals))
            .toList()
        : named;
  }

  /** The attribute with exactly this name, which must exist. */
  public Attribute attribute(String name) {
    return attributes.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
  }

  /** The date that "last month" is about: the first one that the metric makes sense by. */
  public Optional<TimeDimension> timeOf(Metric metric) {
    return fields(TimeDimension.class).stream()
        .filter(time -> metric.filterableBy().contains(time.name()))
        .findFirst();
  }

  /** Whether each row of a table has one value for every attribute in a condition. */
  public boolean appliesTo(Term condition, Role table) {
    return condition.attributes().stream()
        .allMatch(name -> attribute(name).binding().isDirectFrom(table));
  }
}
