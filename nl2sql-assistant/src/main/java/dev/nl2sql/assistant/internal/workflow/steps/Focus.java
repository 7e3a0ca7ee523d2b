package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a step is about. A step that finds a period or a segment hands on a narrower one.
 *
 * @param subjects the metrics, of which the first is the one in question
 * @param base the period to compare with, if it is not the one before
 * @param direction -1 or 1 if the question takes a fall or a rise for granted, and else 0
 */
public record Focus(
    List<Subject> subjects,
    Optional<Span> period,
    Optional<Span> base,
    Segment segment,
    int direction) {
  public static final Focus NONE =
      new Focus(List.of(), Optional.empty(), Optional.empty(), Segment.ALL, 0);

  public Optional<Subject> subject() {
    return subjects.stream().findFirst();
  }

  public Focus on(Subject subject) {
    return new Focus(List.of(subject), period, base, segment, direction);
  }

  public Focus during(Span span) {
    return period.equals(Optional.of(span))
        ? this
        : new Focus(subjects, Optional.of(span), Optional.empty(), segment, direction);
  }

  public Focus in(Segment other) {
    return new Focus(subjects, period, base, other, direction);
  }

  /** For a step's arguments. */
  public Map<String, String> describe() {
    Map<String, String> parts = new LinkedHashMap<>();
    subject().ifPresent(subject -> parts.put("metric", subject.name()));
    period.ifPresent(span -> parts.put("period", span.toString()));
    if (!segment.isAll()) {
      parts.put("segment", segment.toString());
    }
    return parts;
  }
}
