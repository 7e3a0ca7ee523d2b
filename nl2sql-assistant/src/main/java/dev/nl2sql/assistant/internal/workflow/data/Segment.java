package dev.nl2sql.assistant.internal.workflow.data;

import dev.nl2sql.view.FieldOutline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The rows that have one of the given values in each of some fields, and are in none of the
 * excluded segments.
 */
public record Segment(Map<String, List<Label>> where, List<Segment> excluded) {
  public static final Segment ALL = new Segment(Map.of(), List.of());

  public static Segment of(String field, Label label) {
    return new Segment(Map.of(field, List.of(label)), List.of());
  }

  public boolean isAll() {
    return where.isEmpty() && excluded.isEmpty();
  }

  /** Narrows it. The other's values replace its own in a field that both name. */
  public Segment and(Segment other) {
    Map<String, List<Label>> both = new LinkedHashMap<>(where);
    both.putAll(other.where);
    return new Segment(both, Stream.concat(excluded.stream(), other.excluded.stream()).toList());
  }

  public Segment without(Segment other) {
    return and(new Segment(Map.of(), List.of(other)));
  }

  /** Whether it leaves one value of a field, or of the name that an entity is shown by. */
  public boolean settles(FieldOutline field) {
    return Stream.concat(Stream.of(field.name()), field.shownAs().stream())
        .anyMatch(name -> where.getOrDefault(name, List.of()).size() == 1);
  }

  /** The names of all the fields that it tests. */
  public Set<String> fields() {
    Set<String> fields = new LinkedHashSet<>(where.keySet());
    excluded.forEach(other -> fields.addAll(other.fields()));
    return fields;
  }

  /** Its conditions, which must all hold. */
  public List<String> conditions(UnaryOperator<String> name, Function<Object, String> literal) {
    List<String> conditions = new ArrayList<>();
    where.forEach((field, labels) -> conditions.add(test(name.apply(field), labels, literal)));
    // NOT would also drop the rows for which the condition is unknown.
    excluded.forEach(
        other ->
            conditions.add(
                "CASE WHEN "
                    + String.join(" AND ", other.conditions(name, literal))
                    + " THEN 1 ELSE 0 END = 0"));
    return conditions;
  }

  private static String test(String field, List<Label> labels, Function<Object, String> literal) {
    List<String> values =
        labels.stream().map(Label::value).filter(Objects::nonNull).map(literal).toList();
    if (values.isEmpty()) {
      return field + " IS NULL";
    }
    String test =
        field
            + (values.size() == 1
                ? " = " + values.get(0)
                : " IN (" + String.join(", ", values) + ")");
    return values.size() < labels.size() ? "(" + test + " OR " + field + " IS NULL)" : test;
  }

  /** As {@code region=east, channel=app}, for a step's arguments. */
  @Override
  public String toString() {
    List<String> parts = new ArrayList<>();
    where.forEach(
        (field, labels) ->
            parts.add(field + "=" + String.join("|", labels.stream().map(Label::shown).toList())));
    excluded.forEach(other -> parts.add("not (" + other + ")"));
    return String.join(", ", parts);
  }
}
