package dev.nl2sql.assistant.internal.workflow.data;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A metric over time, for each combination of some fields' values.
 *
 * @param lumped whether the null label stands for all the small values of its one field
 */
public record Cube(List<String> fields, Map<List<Label>, Series> leaves, boolean lumped) {
  /** Returns it without a segment's leaves, if it has all the fields to tell them by. */
  public Optional<Cube> without(Segment segment) {
    if (!fields.containsAll(segment.fields())) {
      return Optional.empty();
    }
    Map<List<Label>, Series> kept = new LinkedHashMap<>(leaves);
    kept.keySet().removeIf(labels -> isIn(labels, segment));
    return Optional.of(new Cube(fields, kept, lumped));
  }

  /** Whether a leaf has the segment's values, in fields that the cube has. */
  public boolean isIn(List<Label> labels, Segment segment) {
    return segment.where().entrySet().stream()
        .allMatch(test -> test.getValue().contains(labels.get(fields.indexOf(test.getKey()))));
  }
}
