package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.scan.Extent;
import dev.nl2sql.internal.time.Grain;
import java.time.LocalDate;
import java.util.List;

/** Finds when a change began and whether it is over, and hands those days on. */
final class OnsetStep {
  private static final int DAYS_SHOWN_BEFORE = 35;

  private OnsetStep() {}

  static Finding run(Run run, Focus focus) {
    Frame frame = run.frame(focus);
    Story story = run.story();
    Speech speech = run.speech();
    Finding finding = new Finding(focus).value("found", false);
    Series series = run.figures().series(frame.subject(), frame.segment());
    Span span;
    if (!frame.canBeSearched()) {
      return finding;
    } else if (!story.causes.isEmpty() && story.causes.get(0).span().equals(frame.period())) {
      Story.Cause cause = story.causes.get(0);
      if (cause.mix()) {
        return finding;
      }
      span = Extent.of(series, cause.span(), cause.actual(), cause.expected());
    } else if (run.expect(frame).isUnusual()) {
      Expectation expectation = run.expect(frame);
      Expectation.Part part =
          expectation
              .part()
              .orElseGet(
                  () -> new Expectation.Part(frame.period(), expectation.whole().orElseThrow()));
      span =
          Extent.of(series, part.span(), part.comparison().actual(), part.comparison().expected());
      if (!part.span().equals(frame.period())) {
        finding.say(
            speech.sentence(
                "%1$s, it came to %2$s, %3$s what was expected.",
                "其中%1$s为%2$s，比预期%3$s。",
                speech.during(part.span()),
                speech.value(frame.subject(), part.comparison().actual()),
                speech.distance(
                    frame.subject(), part.comparison().actual(), part.comparison().expected())));
      }
    } else {
      return finding;
    }
    int after = series.size() - 1 - series.index(span.last());
    story.lasted = span;
    story.ongoing = after == 0;
    String first =
        frame.grain() == Grain.DAY
            ? speech.of("on %s", "%s", speech.weekday(span.first()))
            : speech.of("with %s", "%s", speech.span(Span.around(frame.grain(), span.first())));
    String last =
        frame.grain() == Grain.DAY
            ? speech.weekday(span.last())
            : speech.span(Span.around(frame.grain(), span.last()));
    if (story.ongoing) {
      finding.say(
          speech.of(
              "The change began %s and was still going on where the data ends, at %s.",
              "这一变化始于%s，截至%s仍在持续。", first, last));
    } else if (span.length(frame.grain()) == 1) {
      finding.say(speech.of("The change was confined to %s.", "这一变化仅限于%s。", last));
    } else {
      finding.say(
          speech.of("The change began %s and lasted until %s.", "这一变化始于%s，持续到%s。", first, last));
    }
    int from = Math.max(0, series.index(span.first()) - DAYS_SHOWN_BEFORE);
    int to = Math.min(series.size(), series.index(span.last()) + 15);
    String topic = speech.topic(frame.subject(), frame.segment());
    return finding
        .value("found", true)
        .value("start", span.first())
        .value("end", span.last())
        .value("ongoing", story.ongoing)
        .chart(
            Charts.overTime(
                    speech,
                    series,
                    from,
                    to,
                    List.of(
                        ChartSeries.of(
                            speech.name(frame.subject()), series.slice(from, to).values())))
                .withHighlights(
                    span.first()
                        .datesUntil(span.last().plusDays(1))
                        .map(LocalDate::toString)
                        .toList())
                .withTitle(speech.sentence("%s", "%s", topic)))
        .pass(focus.during(span));
  }
}
