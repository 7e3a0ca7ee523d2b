package dev.nl2sql.assistant.internal.workflow.steps;

import static java.util.Objects.requireNonNullElse;

import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.view.FieldOutline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the algorithms have found so far, for the later ones to build on. Not thread-safe. */
final class Story {
  /**
   * A segment that moved apart from the rest.
   *
   * @param segment within that of the question
   * @param effect what it did to the whole metric over the whole period; NaN if that is unknown
   * @param mix whether it changed a ratio by its weight, rather than by its own value
   */
  record Cause(
      Segment segment, Span span, double actual, double expected, double effect, boolean mix) {
    double sign() {
      return Math.signum(mix ? effect : actual - expected);
    }
  }

  /** A step of a funnel that changed; at the top there is no step before it. */
  record Leak(Optional<Subject> before, Subject step, boolean worse) {}

  /** The component that moved a metric, and whether it fell. */
  record Driver(Subject subject, boolean fell) {}

  final List<Cause> causes = new ArrayList<>();
  final List<FieldOutline> searched = new ArrayList<>();

  /** What later steps narrowed the first cause to, in fields that may be another dataset's. */
  Segment within = Segment.ALL;

  @Nullable Frame asked;
  @Nullable Span lasted;
  @Nullable Leak leak;
  @Nullable Driver driver;
  boolean totalIsUnusual;
  boolean ongoing;

  boolean isUnusual() {
    return totalIsUnusual || !causes.isEmpty() || leak != null;
  }

  /** The way in which the frame's metric is off: that of the cause, if it is about one. */
  double sign(Run run, Frame frame) {
    return causes.isEmpty()
        ? run.expect(requireNonNullElse(asked, frame)).sign()
        : causes.get(0).sign();
  }

  /** The segments of the causes that go the way of the first. */
  List<Segment> culprits() {
    List<Segment> segments = new ArrayList<>();
    causes.stream()
        .filter(cause -> cause.sign() == causes.get(0).sign())
        .forEach(cause -> segments.add(cause.segment()));
    if (!within.isAll()) {
      segments.add(0, (segments.isEmpty() ? Segment.ALL : segments.remove(0)).and(within));
    }
    return segments;
  }

  /** Whether the main cause is a segment's weight, so that nothing changed within it. */
  boolean isMix() {
    return !causes.isEmpty() && causes.get(0).mix();
  }

  /** Whether a step has looked, and found nothing to explain. */
  boolean isQuiet() {
    return asked != null && !isUnusual();
  }
}
