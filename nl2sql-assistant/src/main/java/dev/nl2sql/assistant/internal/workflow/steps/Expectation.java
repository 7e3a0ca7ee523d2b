package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.scan.Comparison;
import dev.nl2sql.assistant.internal.workflow.scan.Extent;
import dev.nl2sql.assistant.internal.workflow.scan.Stretch;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A period's value beside what a forecast from the time before it expected.
 *
 * @param whole absent if there is too little history to judge by
 * @param part a few days that were far more unusual than the whole
 * @param history the values of the period and of earlier ones like it, the latest first
 * @param daily the expected value of each unit of the series, NaN before the forecast starts
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and nothing changes them.
record Expectation(
    Optional<Comparison> whole, Optional<Part> part, double[] history, double[] daily) {
  /** In standard deviations: chance goes this far once in a thousand periods. */
  static final double UNUSUAL = 3.3;

  /** Far enough to look closer. */
  static final double SUSPECT = 2;

  record Part(Span span, Comparison comparison) {}

  static Expectation of(Run run, Frame frame) {
    Subject subject = frame.subject();
    int earlier = frame.earlier(subject.rollsUp() ? 52 : 26);
    double[] history = run.figures().history(subject, frame.segment(), frame.period(), earlier);
    Optional<Comparison> plain = Comparison.of(history).or(() -> byDays(run, frame, history));
    if (plain.isEmpty()) {
      return new Expectation(plain, Optional.empty(), history, new double[0]);
    }
    try {
      return subject.rollsUp()
          ? byUnit(run, frame, history, plain.get())
          : byPeriod(run, subject, history, plain.get());
    } catch (AnalysisException e) {
      run.note(
          "No forecast could be made, so the expected value is that of the recent periods.",
          "无法做出预测，预期值取自最近几期。");
      return new Expectation(plain, Optional.empty(), history, new double[0]);
    }
  }

  private static Optional<Comparison> byDays(Run run, Frame frame, double[] history) {
    if (frame.canBeJudged() || !frame.canBeSearched()) {
      return Optional.empty();
    }
    Series series = run.figures().series(frame.subject(), frame.segment());
    double[] changes =
        IntStream.range(7, series.index(frame.period().first()))
            .mapToDouble(day -> series.value(day) - series.value(day - 7))
            .filter(Double::isFinite)
            .toArray();
    double days = frame.period().days();
    return Comparison.ofFew(history, changes, frame.subject().isRatio() ? 1 / days : days);
  }

  private static Expectation byPeriod(
      Run run, Subject subject, double[] history, Comparison plain) {
    double expected = run.forecast(subject, oldestFirst(history, 1), 1).expected()[0];
    return new Expectation(
        Optional.of(plain.expecting(expected)), Optional.empty(), history, new double[0]);
  }

  /** The values of a history from an index on, in the order of time. */
  static TimeSeries oldestFirst(double[] history, int from) {
    return TimeSeries.of(
        IntStream.range(0, history.length - from)
            .mapToDouble(i -> history[history.length - 1 - i])
            .toArray());
  }

  private static Expectation byUnit(Run run, Frame frame, double[] history, Comparison plain) {
    Series series = run.figures().series(frame.subject(), frame.segment());
    Span period = frame.period();
    // A forecast that had seen the first days of a change would expect the rest of it.
    Span unseen =
        Math.abs(plain.score()) > 2.5
            ? Extent.of(series, period, plain.actual(), plain.expected())
            : period;
    int start = series.index(unseen.first());
    int end = series.index(period.last()) + 1;
    double[] daily = new double[end];
    Arrays.fill(daily, Double.NaN);
    double[] forecast =
        run.forecast(frame.subject(), series.slice(0, start), end - start).expected();
    System.arraycopy(forecast, 0, daily, start, forecast.length);
    Comparison whole = plain.expecting(over(frame, series, daily, period));

    Part best = null;
    double most = Math.max(UNUSUAL * UNUSUAL, Math.pow(whole.score(), 2));
    for (Stretch stretch : Stretch.within(series.index(period.first()), end - 1)) {
      Span span = series.span(stretch.from(), stretch.to());
      Comparison own = span.equals(period) ? null : earlier(frame, series, span).orElse(null);
      if (own != null) {
        Comparison judged = own.expecting(over(frame, series, daily, span));
        double evidence =
            Math.min(Math.pow(own.score(), 2), Math.pow(judged.score(), 2)) - stretch.cost();
        if (evidence > most) {
          most = evidence;
          best = new Part(span, judged);
        }
      }
    }
    return new Expectation(Optional.of(whole), Optional.ofNullable(best), history, daily);
  }

  private static Optional<Comparison> earlier(Frame frame, Series series, Span span) {
    return Comparison.of(
        IntStream.rangeClosed(0, 52)
            .mapToDouble(back -> series.over(span.earlier(frame.grain(), back)))
            .toArray());
  }

  /** The expected value of some days of the period. A ratio's days count by their weights. */
  private static double over(Frame frame, Series series, double[] daily, Span span) {
    double sum = 0;
    double weights = 0;
    for (int i = series.index(span.first()); i <= series.index(span.last()); i++) {
      double weight = frame.subject().isRatio() ? series.weight(i) : 1;
      sum += daily[i] * weight;
      weights += weight;
    }
    return frame.subject().isRatio() ? sum / weights : sum;
  }

  /** The expected value of some days of the period; NaN if there is no forecast of each. */
  double over(Run run, Frame frame, Span span) {
    return daily.length == 0
        ? Double.NaN
        : over(frame, run.figures().series(frame.subject(), frame.segment()), daily, span);
  }

  double actual() {
    return history[0];
  }

  double score() {
    return whole.map(Comparison::score).orElse(0.0);
  }

  boolean isUnusual() {
    return Math.abs(score()) >= UNUSUAL || part.isPresent();
  }

  double sign() {
    return Math.signum(part.map(found -> found.comparison().gap()).orElseGet(this::score));
  }

  /** How unusual the period so many back was, when it came. */
  double scoreOf(int back) {
    return back >= history.length
        ? 0
        : Comparison.of(Arrays.copyOfRange(history, back, history.length))
            .map(Comparison::score)
            .orElse(0.0);
  }
}
