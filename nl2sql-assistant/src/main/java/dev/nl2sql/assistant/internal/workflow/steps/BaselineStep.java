package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.scan.Comparison;
import dev.nl2sql.internal.time.Grain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Compares a period with the one before, and with a forecast from a much longer history. */
final class BaselineStep {
  private static final int WEEKS_A_YEAR = 52;

  /**
   * How many earlier periods are worth a mention, and how many a question without a period means.
   */
  private static final int RECENT = 3;

  private static final int LATELY = 8;

  private BaselineStep() {}

  static Finding run(Run run, Focus focus) {
    Frame frame = frame(run, focus);
    Speech speech = run.speech();
    Subject subject = frame.subject();
    Expectation expectation = run.expect(frame);
    double actual = expectation.actual();
    if (Double.isNaN(actual)) {
      throw run.halt(
          "There is no value of %s %s.",
          "%2$s没有%1$s的数据。", speech.topic(subject, frame.segment()), speech.during(frame.period()));
    }
    double previous = previous(run, frame);
    run.story().asked = frame;
    run.story().totalIsUnusual = expectation.isUnusual();

    Finding finding =
        new Finding(focus.during(frame.period()))
            .value("found", expectation.isUnusual())
            .value("judged", expectation.whole().isPresent())
            .value("actual", actual)
            .value("previous", previous)
            .value("expected", expectation.whole().map(Comparison::expected).orElse(Double.NaN))
            .value("deviations", Math.abs(expectation.score()))
            .say(change(speech, frame, actual, previous))
            .chart(chart(run, frame, expectation));
    if (expectation.whole().isEmpty()) {
      return finding.say(
          speech.of(
              "There is too little history to tell whether that is unusual.", "历史数据太少，无法判断是否异常。"));
    }
    Comparison whole = expectation.whole().get();
    finding.say(
        speech.of(
            "That is %1$s the %2$s expected from its history; normal ups and downs stay within about %3$s.",
            "比按历史预测的%2$s%1$s，正常波动范围约为±%3$s。",
            speech.distance(subject, actual, whole.expected()),
            speech.estimate(subject, whole.expected()),
            whole.expected() > 0
                ? speech.percent(2 * whole.spread() / whole.expected())
                : speech.estimate(subject, 2 * whole.spread())));
    if (!expectation.isUnusual()) {
      lastUnusual(frame, expectation, RECENT, 0)
          .ifPresent(
              span ->
                  finding
                      .say(
                          speech.of(
                              "An earlier period was out of the ordinary: %s.",
                              "更早的%s比较反常。", speech.span(span)))
                      .suggest(Questions.why(speech, subject, frame.segment(), span)));
    }
    if (expectation.isUnusual() && happenedLastYear(run, frame, whole)) {
      finding.say(
          speech.of(
              "It did much the same a year ago, so the cause may be in the calendar.",
              "去年同期也有类似变化，可能与节假日或季节有关。"));
    }
    return finding;
  }

  /** "Why did it drop?" is about the latest drop, which may be some weeks old. */
  private static Frame frame(Run run, Focus focus) {
    Frame latest = run.frame(focus);
    Expectation expectation = run.expect(latest);
    boolean movedAsAsked =
        expectation.score() * focus.direction() >= Expectation.SUSPECT || expectation.isUnusual();
    if (focus.period().isPresent() || focus.direction() == 0 || movedAsAsked) {
      return latest;
    }
    return lastUnusual(latest, expectation, LATELY, focus.direction())
        .map(span -> run.frame(focus.during(span)))
        .orElse(latest);
  }

  /** Where the latest run of unusual periods began, among so many before the frame's. */
  private static Optional<Span> lastUnusual(
      Frame frame, Expectation expectation, int periods, int direction) {
    IntPredicate unusual =
        back -> {
          double score = expectation.scoreOf(back);
          return (direction == 0 ? Math.abs(score) : score * direction) >= Expectation.UNUSUAL;
        };
    return IntStream.rangeClosed(1, periods)
        .filter(unusual.and(back -> back == periods || !unusual.test(back + 1)))
        .mapToObj(back -> frame.period().earlier(frame.grain(), back))
        .findFirst();
  }

  /** The value of the period that the frame's is compared with, or NaN. */
  static double previous(Run run, Frame frame) {
    if (!frame.hasBefore()) {
      return Double.NaN;
    }
    double[] history = run.expect(frame).history();
    return history.length > 1 && frame.before().equals(frame.period().earlier(frame.grain(), 1))
        ? history[1]
        : run.figures().over(frame.subject(), frame.segment(), frame.before());
  }

  private static String change(Speech speech, Frame frame, double actual, double previous) {
    Subject subject = frame.subject();
    Object[] parts = {
      speech.topic(subject, frame.segment()),
      speech.value(subject, actual),
      speech.during(frame.period()),
      speech.distance(subject, actual, previous),
      speech.value(subject, previous),
      speech.span(frame.before())
    };
    if (Double.isNaN(previous)) {
      return speech.sentence("%3$s, %1$s came to %2$s.", "%3$s，%1$s为%2$s。", parts);
    }
    return actual == previous
        ? speech.sentence(
            "%3$s, %1$s came to %2$s, the same as for %6$s.", "%3$s，%1$s为%2$s，与%6$s持平。", parts)
        : speech.sentence(
            "%3$s, %1$s came to %2$s, %4$s the figure for %6$s (%5$s).",
            "%3$s，%1$s为%2$s，比%6$s的%5$s%4$s。", parts);
  }

  private static boolean happenedLastYear(Run run, Frame frame, Comparison now) {
    if (frame.grain() != Grain.DAY || !frame.subject().rollsUp() || now.expected() <= 0) {
      return false;
    }
    Span period = frame.period();
    Span then =
        new Span(period.first().minusWeeks(WEEKS_A_YEAR), period.last().minusWeeks(WEEKS_A_YEAR));
    return Comparison.of(run.figures().history(frame.subject(), frame.segment(), then, 20))
        .filter(old -> Math.abs(old.score()) > 2.5 && old.expected() > 0)
        .filter(old -> old.gap() / old.expected() / (now.gap() / now.expected()) > 0.6)
        .isPresent();
  }

  private static Chart chart(Run run, Frame frame, Expectation expectation) {
    Series series = run.figures().series(frame.subject(), frame.segment());
    int end = series.index(frame.period().last()) + 1;
    int shown =
        Math.max(frame.grain() == Grain.DAY ? 56 : 24, 3 * frame.period().length(frame.grain()));
    int start = Math.max(0, end - shown);
    List<ChartSeries> lines = new ArrayList<>();
    lines.add(
        ChartSeries.of(run.speech().name(frame.subject()), series.slice(start, end).values()));
    if (expectation.daily().length > 0) {
      lines.add(
          ChartSeries.of(
              run.speech().of("forecast", "预测值"),
              Arrays.copyOfRange(expectation.daily(), start, end)));
    }
    return Charts.overTime(run.speech(), series, start, end, lines)
        .withTitle(
            run.speech()
                .sentence("%s", "%s", run.speech().topic(frame.subject(), frame.segment())));
  }
}
