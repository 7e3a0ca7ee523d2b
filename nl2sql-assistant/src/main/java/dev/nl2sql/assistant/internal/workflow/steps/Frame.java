package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.data.Timeline;
import dev.nl2sql.assistant.internal.workflow.scan.Comparison;
import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.view.FieldOutline;
import java.util.List;

/** A {@link Focus} fitted to the data: its period is complete, and has data. */
record Frame(Subject subject, Timeline timeline, Segment segment, Span period, Span before) {
  Grain grain() {
    return timeline.grain();
  }

  /** How many earlier periods like this one to learn from. */
  int earlier(int most) {
    return Math.min(most, timeline.spansBefore(period));
  }

  /** The fields to take the metric apart by, without those that the segment has settled. */
  List<FieldOutline> openFields() {
    return subject.divisions().stream().filter(field -> !segment.settles(field)).toList();
  }

  /** The same period and segment of another metric. */
  Frame about(Subject other, Timeline its) {
    return new Frame(other, its, segment, period, before);
  }

  boolean canBeJudged() {
    return timeline.spansBefore(period) >= Comparison.MIN_HISTORY;
  }

  /** With fewer periods behind it than that takes, their days still show what chance does. */
  boolean canBeSearched() {
    return canBeJudged() || (grain() == Grain.DAY && subject.rollsUp() && earlier(2) == 2);
  }

  boolean hasBefore() {
    return timeline.known().holds(before);
  }

  /** The period with the history that a search of segments needs. */
  Span searchRange() {
    int stride = grain().stride(period.length(grain()));
    int spans = grain() == Grain.DAY ? Math.max(9, 182 / stride) : 26;
    return new Span(period.earlier(grain(), earlier(spans)).first(), period.last());
  }
}
