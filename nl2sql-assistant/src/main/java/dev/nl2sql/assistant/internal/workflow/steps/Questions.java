package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;

/** Words the questions that are suggested next, so that the built-in workflows cover them. */
final class Questions {
  private Questions() {}

  static String why(Speech speech, Subject subject, Segment segment, Span span) {
    String dates =
        span.days() == 1
            ? speech.of("on %s", "%s", span.first())
            : speech.of("from %s to %s", "%s至%s", span.first(), span.last());
    return speech.of(
        "Why did %1$s change %2$s?", "%2$s%1$s为什么变化？", speech.topic(subject, segment), dates);
  }

  static String forecast(Speech speech, Subject subject, Segment segment) {
    return speech.of("Forecast %s for next month", "预测下个月%s", speech.topic(subject, segment));
  }

  static String related(Speech speech, Subject subject) {
    return speech.of("What moves with %s?", "哪些指标与%s相关？", speech.name(subject));
  }

  static String unusual(Speech speech, Subject subject) {
    return speech.of("Is anything unusual in %s?", "%s有什么异常吗？", speech.name(subject));
  }
}
