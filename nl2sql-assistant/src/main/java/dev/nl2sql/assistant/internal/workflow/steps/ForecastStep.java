package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.data.Timeline;
import dev.nl2sql.internal.time.Grain;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/** Says what a metric will come to in a period, with a range. */
final class ForecastStep {
  private static final int DEFAULT_DAYS = 28;
  private static final int DEFAULT_UNITS = 3;
  private static final int MAX_DAYS = 3 * 366;

  private record Estimate(double expected, double lower, double upper) {}

  private ForecastStep() {}

  static Finding run(Run run, Focus focus) {
    Speech speech = run.speech();
    Subject subject = run.subject(focus);
    Timeline timeline = run.timeline(subject);
    Grain grain = timeline.grain();
    LocalDate next = timeline.known().last().plusDays(1);
    Span period =
        focus
            .period()
            .orElseGet(
                () ->
                    new Span(
                        next,
                        grain
                            .plus(next, grain == Grain.DAY ? DEFAULT_DAYS : DEFAULT_UNITS)
                            .minusDays(1)))
            .widened(grain);
    if (period.last().isBefore(next)) {
      throw run.halt(
          "%s is over, so there is nothing to forecast.", "%s已经过去，无需预测。", speech.span(period));
    } else if (new Span(next, period.last()).days() > MAX_DAYS) {
      throw run.halt(
          "A forecast reaches three years at most beyond the data, which ends on %s.",
          "数据截至%s，最多只能向后预测三年。", speech.day(timeline.known().last()));
    } else if (timeline.stale()) {
      run.note(
          "There is no data after %s, so the forecast starts there.",
          "%s之后没有数据，预测从那时开始。", speech.day(timeline.known().last()));
    }
    Series series = run.figures().series(subject, focus.segment());
    TimeSeries history = series.slice(0, series.size());
    Forecast forecast;
    Estimate estimate;
    try {
      forecast = run.forecast(subject, history, series.index(period.last()) + 1 - series.size());
      estimate =
          subject.isAdditive() || period.length(grain) == 1
              ? sum(series, period, forecast)
              : byPeriod(run, focus, timeline, period);
    } catch (AnalysisException e) {
      throw run.halt(
          "There is too little history to forecast %s that far.",
          "历史数据太少，无法预测这么远的%s。", speech.name(subject));
    }
    if (forecast.horizon() > series.size() / 2) {
      run.note("The history is short for a forecast this far ahead.", "相对于预测的跨度，历史数据偏短。");
    }
    Finding finding =
        new Finding(focus.during(period))
            .value("expected", estimate.expected())
            .value("lower", estimate.lower())
            .value("upper", estimate.upper())
            .say(
                speech.sentence(
                    "%3$s, %1$s should come to about %2$s%4$s.",
                    "预计%3$s，%1$s约为%2$s%4$s。",
                    speech.topic(subject, focus.segment()),
                    speech.estimate(subject, estimate.expected()),
                    speech.during(period),
                    range(speech, subject, estimate)));
    if (subject.isAdditive()
        && period.first().isBefore(next)
        && !period.first().isBefore(timeline.known().first())) {
      finding.say(
          speech.of(
              "That includes the %s recorded so far.",
              "其中已发生%s。",
              speech.value(
                  subject, series.over(new Span(period.first(), timeline.known().last())))));
    }
    Span before = period.previous(grain);
    if (subject.rollsUp() && Double.isFinite(series.over(before))) {
      finding.say(
          speech.of(
              "It would be %1$s the figure for %3$s (%2$s).",
              "比%3$s的%2$s%1$s。",
              speech.distance(subject, estimate.expected(), series.over(before)),
              speech.value(subject, series.over(before)),
              speech.span(before)));
    }
    double[] expected = forecast.expected();
    double[] lower = forecast.lower();
    double[] upper = forecast.upper();
    return finding
        .say(
            speech.of(
                "This assumes that the trend and seasons of the last %s go on.",
                "该预测假定过去%s的趋势和周期规律延续。", speech.units(series.size(), grain)))
        .table(
            List.of("date", "expected", "lower", "upper"),
            IntStream.range(0, expected.length)
                .mapToObj(i -> Finding.row(grain.plus(next, i), expected[i], lower[i], upper[i]))
                .toList())
        .chart(Chart.of(speech.name(subject), history, forecast).withLanguage(speech.language()))
        .suggest(Questions.unusual(speech, subject))
        .suggest(Questions.related(speech, subject));
  }

  private static String range(Speech speech, Subject subject, Estimate estimate) {
    String lower = speech.estimate(subject, estimate.lower());
    String upper = speech.estimate(subject, estimate.upper());
    return lower.equals(upper)
        ? ""
        : speech.of(", most likely between %s and %s", "，大概率在%s至%s之间", lower, upper);
  }

  /** The errors of neighbouring days are partly shared, so they neither add up nor cancel out. */
  private static Estimate sum(Series series, Span period, Forecast forecast) {
    double[] expected = forecast.expected();
    double[] lower = forecast.lower();
    double[] upper = forecast.upper();
    double total = 0;
    double least = 0;
    double most = 0;
    double squares = 0;
    for (int i = Math.max(0, series.index(period.first())); i <= series.index(period.last()); i++) {
      int ahead = i - series.size();
      total += ahead < 0 ? series.value(i) : expected[ahead];
      if (ahead >= 0) {
        least += expected[ahead] - lower[ahead];
        most += upper[ahead] - expected[ahead];
        squares += Math.pow(upper[ahead] - lower[ahead], 2);
      }
    }
    double independent = least + most > 0 ? squares / Math.pow(least + most, 2) : 1;
    double share = Math.sqrt(0.75 * independent + 0.25);
    return new Estimate(total, total - share * least, total + share * most);
  }

  /** What does not add up is forecast from its values for earlier periods of the same length. */
  private static Estimate byPeriod(Run run, Focus focus, Timeline timeline, Span period) {
    int ahead = 1;
    while (period.earlier(timeline.grain(), ahead).last().isAfter(timeline.known().last())) {
      ahead++;
    }
    Span latest = period.earlier(timeline.grain(), ahead);
    Subject subject = run.subject(focus);
    double[] history =
        run.figures()
            .history(subject, focus.segment(), latest, Math.min(52, timeline.spansBefore(latest)));
    Forecast forecast = run.forecast(subject, Expectation.oldestFirst(history, 0), ahead);
    return new Estimate(
        forecast.expected()[ahead - 1], forecast.lower()[ahead - 1], forecast.upper()[ahead - 1]);
  }
}
