package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.ProblemCode;
import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.analysis.Anomaly;
import dev.nl2sql.analysis.AnomalyReport;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.internal.workflow.data.Halt;
import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.scan.Comparison;
import dev.nl2sql.internal.time.Grain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Looks for anomalies in one metric, or in all, and hands the strongest on. */
final class AnomaliesStep {
  private static final int MAX_METRICS = 24;
  private static final int DEFAULT_DAYS = 14;
  private static final int TOLD = 5;

  /** Its values are those of an average unit of its span. */
  private record Alarm(
      Subject subject,
      Span span,
      Anomaly.Kind kind,
      double actual,
      double expected,
      double score,
      AnomalyReport report) {
    Alarm(Subject subject, Span span, Anomaly anomaly, AnomalyReport report) {
      this(
          subject,
          span,
          anomaly.kind(),
          anomaly.actual(),
          anomaly.expected(),
          anomaly.score(),
          report);
    }

    boolean isLow() {
      return actual < expected;
    }
  }

  private AnomaliesStep() {}

  static Finding run(Run run, Focus focus) {
    Speech speech = run.speech();
    List<Subject> subjects =
        focus.subjects().isEmpty() ? everyMetric(run, focus.segment()) : focus.subjects();
    List<Alarm> alarms = new ArrayList<>();
    List<Frame> checked = new ArrayList<>();
    List<String> unjudged = new ArrayList<>();
    Finding finding = new Finding(focus);
    for (Subject subject : subjects) {
      try {
        Frame frame = frame(run, focus.on(subject));
        Series series = run.figures().series(subject, frame.segment());
        AnomalyReport report =
            run.anomalies(subject).in(series.slice(0, series.index(frame.period().last()) + 1));
        Optional<Frame> judged = judged(run, focus, frame, series, report);
        if (judged.isEmpty()) {
          unjudged.add(speech.name(subject));
          continue;
        }
        checked.add(judged.get());
        finding.chart(chart(speech, subject, report));
        report.anomalies().stream()
            .map(
                anomaly ->
                    new Alarm(
                        subject,
                        series.span(anomaly.startIndex(), anomaly.endIndex()),
                        anomaly,
                        report))
            .filter(alarm -> alarm.span().overlaps(frame.period()))
            .forEach(alarms::add);
        if (alarms.stream().noneMatch(alarm -> alarm.subject().equals(subject))) {
          wholePeriod(run, run.frame(focus.on(subject)), report).ifPresent(alarms::add);
        }
      } catch (AnalysisException e) {
        unjudged.add(speech.name(subject));
      } catch (Halt halt) {
        if (subjects.size() == 1 || !halt.problem().code().equals(ProblemCode.UNANSWERABLE)) {
          throw halt;
        }
        run.notes().add(halt.problem().message());
      }
    }
    if (checked.isEmpty()) {
      throw run.halt("There is too little history to tell what is unusual.", "历史数据太少，无法判断是否异常。");
    }
    if (!unjudged.isEmpty()) {
      run.note(
          "There is too little history to judge %s.", "%s的历史数据太少，无法判断。", speech.list(unjudged));
    }
    finding
        .value("found", !alarms.isEmpty())
        .value("count", (long) alarms.size())
        .value("metrics", (long) checked.size());
    Frame first = checked.get(0);
    if (alarms.isEmpty()) {
      String what =
          checked.size() == 1
              ? speech.topic(first.subject(), first.segment())
              : speech.of("any of the %s metrics", "%s个指标", checked.size());
      return finding
          .say(
              speech.of(
                  "Nothing unusual shows in %1$s as a whole, %2$s.",
                  "%2$s，%1$s的总体走势没有异常。", what, speech.during(first.period())))
          .pass(focus.during(first.period()));
    }
    alarms.sort(Comparator.comparingDouble(alarm -> -alarm.score()));
    List<List<Alarm>> events = events(alarms);
    for (List<Alarm> event : events.subList(0, Math.min(TOLD, events.size()))) {
      Alarm main = event.get(0);
      finding
          .say(tell(speech, main, focus.segment(), run.timeline(main.subject()).grain()))
          .suggest(Questions.why(speech, main.subject(), focus.segment(), main.span()));
      List<String> others =
          event.stream()
              .map(Alarm::subject)
              .filter(subject -> !subject.equals(main.subject()))
              .map(speech::name)
              .distinct()
              .toList();
      if (!others.isEmpty()) {
        finding.say(
            main.isLow()
                ? speech.of("Also low then: %s.", "同期偏低的还有%s。", speech.list(others))
                : speech.of("Also high then: %s.", "同期偏高的还有%s。", speech.list(others)));
      }
    }
    if (events.size() > TOLD) {
      finding.say(
          speech.of(
              "Weaker anomalies are in the table: %s more.",
              "另有%s处较弱的异常，见表格。", events.size() - TOLD));
    }
    Alarm top = alarms.get(0);
    return finding
        .chart(chart(speech, top.subject(), top.report()))
        .table(
            List.of("metric", "from", "to", "kind", "actual", "expected", "score"),
            alarms.stream()
                .map(
                    alarm ->
                        Finding.row(
                            alarm.subject().name(),
                            alarm.span().first(),
                            alarm.span().last(),
                            alarm.kind().name().toLowerCase(Locale.ROOT),
                            alarm.actual(),
                            alarm.expected(),
                            alarm.score()))
                .toList())
        .pass(focus.on(top.subject()).during(top.span()));
  }

  /** Days that are each a little low make a week that is far too low. */
  private static Optional<Alarm> wholePeriod(Run run, Frame frame, AnomalyReport report) {
    Subject subject = frame.subject();
    if (!subject.rollsUp()) {
      return Optional.empty();
    }
    int units = subject.isLevel() ? 1 : frame.period().length(frame.grain());
    return Comparison.of(
            run.figures().history(subject, frame.segment(), frame.period(), frame.earlier(52)))
        .filter(plain -> Math.abs(plain.score()) >= Expectation.UNUSUAL)
        .flatMap(plain -> run.expect(frame).whole())
        .filter(whole -> Math.abs(whole.score()) >= Expectation.UNUSUAL)
        .map(
            whole ->
                new Alarm(
                    subject,
                    frame.period(),
                    whole.gap() < 0 ? Anomaly.Kind.DIP : Anomaly.Kind.SPIKE,
                    whole.actual() / units,
                    whole.expected() / units,
                    Math.abs(whole.score()),
                    report));
  }

  /** The part of a frame after the detectors' learning, in which their silence means something. */
  private static Optional<Frame> judged(
      Run run, Focus focus, Frame frame, Series series, AnomalyReport report) {
    double[] expected = report.expected();
    int learnt = (int) Arrays.stream(expected).takeWhile(Double::isNaN).count();
    if (learnt <= series.index(frame.period().first())) {
      return Optional.of(frame);
    } else if (learnt == expected.length) {
      return Optional.empty();
    }
    Span rest = series.span(learnt, expected.length - 1);
    run.note(
        "The data before %s could not be checked: it was needed to learn what is normal.",
        "%s之前的数据用于学习正常水平，未作检查。", run.speech().day(rest.first()));
    return Optional.of(run.frame(focus.on(frame.subject()).during(rest)));
  }

  /** One incident shows in many metrics, and is told once, by the strongest of its alarms. */
  private static List<List<Alarm>> events(List<Alarm> strongestFirst) {
    List<List<Alarm>> events = new ArrayList<>();
    for (Alarm alarm : strongestFirst) {
      events.stream()
          .filter(event -> event.get(0).span().overlaps(alarm.span()))
          .filter(event -> event.get(0).isLow() == alarm.isLow())
          .findFirst()
          .ifPresentOrElse(
              event -> event.add(alarm), () -> events.add(new ArrayList<>(List.of(alarm))));
    }
    return events;
  }

  private static Frame frame(Run run, Focus focus) {
    if (focus.period().isPresent()) {
      return run.frame(focus);
    }
    Frame latest = run.frame(focus);
    return latest.grain() == Grain.DAY
        ? run.frame(focus.during(Span.ending(latest.timeline().known().last(), DEFAULT_DAYS)))
        : latest;
  }

  private static List<Subject> everyMetric(Run run, Segment segment) {
    List<Subject> dated =
        run.subjects().stream()
            .filter(subject -> subject.date().isPresent() && subject.allows(segment))
            .toList();
    if (dated.isEmpty()) {
      throw run.halt("No metric with a date is declared.", "没有声明带时间维度的指标。");
    } else if (dated.size() > MAX_METRICS) {
      run.note(
          "Only the first %s of %s metrics were checked; name another to check it.",
          "只检查了%2$s个指标中的前%1$s个，其他指标请点名查看。", MAX_METRICS, dated.size());
    }
    return dated.stream().limit(MAX_METRICS).toList();
  }

  private static String tell(Speech speech, Alarm alarm, Segment segment, Grain grain) {

    Subject subject = alarm.subject();
    Object[] parts = {
      speech.topic(subject, segment),
      speech.during(alarm.span()),
      speech.estimate(subject, alarm.actual()),
      speech.distance(subject, alarm.actual(), alarm.expected()),
      speech.estimate(subject, alarm.expected()),
      subject.isLevel() || alarm.span().length(grain) == 1
          ? ""
          : speech.of(" a %s", "平均每%2$s", grain.word(), speech.units(1, grain).substring(1))
    };
    return alarm.kind() == Anomaly.Kind.UNUSUAL_PATTERN
        ? speech.sentence("%1$s took an unusual course %2$s.", "%2$s，%1$s的走势与以往不同。", parts)
        : speech.sentence(
            "%2$s, %1$s came to %3$s%6$s, %4$s the %5$s expected.",
            "%2$s，%1$s%6$s为%3$s，比预期的%5$s%4$s。", parts);
  }

  private static Chart chart(Speech speech, Subject subject, AnomalyReport report) {
    return Chart.of(speech.name(subject), report).withLanguage(speech.language());
  }
}
