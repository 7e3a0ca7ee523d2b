package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.analysis.Anomalies;
import dev.nl2sql.analysis.Forecast;
import dev.nl2sql.analysis.ForecastRequest;
import dev.nl2sql.analysis.Forecaster;
import dev.nl2sql.analysis.TimeSeries;
import dev.nl2sql.assistant.internal.request.Request;
import dev.nl2sql.assistant.internal.workflow.data.Figures;
import dev.nl2sql.assistant.internal.workflow.data.Halt;
import dev.nl2sql.assistant.internal.workflow.data.Queries;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.data.Timeline;
import dev.nl2sql.internal.time.Grain;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the steps of one run of a workflow share. Not thread-safe. */
public final class Run {
  private final Queries queries;
  private final Figures figures;
  private final Speech speech;
  private final LocalDate today;
  private final Forecasters forecasters;
  private final List<Subject> subjects;
  private final Set<String> notes = new LinkedHashSet<>();
  private final Map<Frame, Expectation> expectations = new HashMap<>();
  private final List<String> preface = new ArrayList<>();
  private final Story story = new Story();

  /** Starts a run about a period, with the metrics that its user may see. */
  public Run(
      Request request,
      Queries queries,
      Forecasters forecasters,
      List<Subject> subjects,
      Optional<Span> period) {
    this.today = request.now().toLocalDate();
    this.queries = queries;
    this.figures = new Figures(queries, today, period);
    this.speech =
        new Speech(
            request.language(), today, subjects.stream().map(Subject::dataset).distinct().toList());
    this.forecasters = forecasters;
    this.subjects = subjects;
  }

  public Queries queries() {
    return queries;
  }

  public Speech speech() {
    return speech;
  }

  /** The metrics that the user may see. */
  public List<Subject> subjects() {
    return subjects;
  }

  /** What the reader must know of how the question was taken, and of what was left out. */
  public Set<String> notes() {
    return notes;
  }

  Figures figures() {
    return figures;
  }

  Story story() {
    return story;
  }

  Anomalies anomalies(Subject subject) {
    return forecasters
        .of(subject.name())
        .map(own -> Anomalies.standard().withForecaster(own).withMetric(subject.name()))
        .orElseGet(Anomalies::standard);
  }

  Forecast forecast(Subject subject, TimeSeries history, int horizon) {
    return forecasters
        .of(subject.name())
        .orElseGet(Forecaster::standard)
        .forecast(ForecastRequest.of(history, horizon).withMetric(subject.name()));
  }

  Expectation expect(Frame frame) {
    return expectations.computeIfAbsent(frame, unused -> Expectation.of(this, frame));
  }

  /** The metric in question, which must allow the segment. */
  public Subject subject(Focus focus) {
    Subject subject =
        focus.subject().orElseThrow(() -> halt("Say which metric to analyse.", "请说明要分析哪个指标。"));
    if (!subject.allows(focus.segment())) {
      throw halt(
          "%s cannot be narrowed to %s.",
          "%s无法按%s筛选。", speech.name(subject), speech.segment(subject, focus.segment()));
    }
    return subject;
  }

  Timeline timeline(Subject subject) {
    if (subject.date().isEmpty()) {
      throw halt(
          "%s has no date, so it cannot be followed over time.",
          "%s没有时间维度，无法按时间分析。", speech.name(subject));
    }
    return figures
        .timeline(subject)
        .orElseThrow(
            () ->
                halt("There is no data on %s for that time.", "该时间没有%s的数据。", speech.name(subject)));
  }

  /** Fits a focus to the data. With no period it is about the latest whole week. */
  Frame frame(Focus focus) {
    Subject subject = subject(focus);
    Timeline timeline = timeline(subject);
    Grain grain = timeline.grain();
    Span known = timeline.known();
    Span asked = focus.period().orElseGet(timeline::latest);
    if (asked.first().isAfter(today)) {
      throw halt("%s is still to come.", "%s尚未到来。", speech.span(asked));
    }
    Span whole = asked.widened(grain);
    if (!whole.equals(asked)) {
      note(
          "%s is recorded in steps of %s.",
          "%s的数据以%s为单位。", speech.name(subject), speech.units(1, grain));
    }
    if (whole.first().isAfter(known.last())) {
      if (timeline.stale()) {
        throw halt(
            "There is no data on %s after %s: either nothing happened, or it has not been loaded.",
            "%2$s之后没有%1$s的数据：可能确实没有发生，也可能尚未入库。", speech.name(subject), speech.day(known.last()));
      }
      Span earlier = whole.days() == 1 ? Span.around(grain, known.last()) : whole.previous(grain);
      note(
          "There is nothing complete for %s yet, so this is about %s.",
          "%s尚无完整数据，因此分析的是%s。", speech.span(whole), speech.span(earlier));
      whole = earlier;
    }
    if (whole.last().isBefore(known.first())) {
      throw halt(
          "The data on %s starts on %s.",
          "%s的数据从%s开始。", speech.name(subject), speech.day(known.first()));
    }
    Span before = focus.base().orElse(whole.previous(grain)).widened(grain);
    Span period =
        new Span(
            Collections.max(List.of(whole.first(), known.first())),
            Collections.min(List.of(whole.last(), known.last())));
    if (period.first().isAfter(whole.first())) {
      note("The data starts on %s.", "数据从%s开始。", speech.day(known.first()));
    }
    if (period.last().isBefore(whole.last())) {
      LocalDate sameLength = grain.plus(before.first(), period.length(grain)).minusDays(1);
      before = new Span(before.first(), Collections.min(List.of(before.last(), sameLength)));
      if (!timeline.stale()) {
        note(
            "The period is not over, so only the days up to %s are counted and compared.",
            "该时段尚未结束，只统计并比较截至%s的数据。", speech.day(period.last()));
      }
    }
    if (timeline.stale() && (focus.period().isEmpty() || period.last().isBefore(whole.last()))) {
      note(
          "There is no data after %s: either nothing happened, or it has not been loaded.",
          "%s之后没有数据：可能确实没有发生，也可能尚未入库。", speech.day(known.last()));
    }
    return new Frame(subject, timeline, focus.segment(), period, before);
  }

  /** Tells the reader something, once. */
  public void note(String english, String chinese, Object... parts) {
    notes.add(speech.sentence(english, chinese, parts));
  }

  /** Tells the reader something without which the answer could be taken for another. */
  public void warnFirst(String english, String chinese, Object... parts) {
    preface.add(speech.sentence(english, chinese, parts));
  }

  /** What goes before the answer. */
  public List<String> preface() {
    return preface;
  }

  /** Returns the exception that ends the run with a reason. */
  public Halt halt(String english, String chinese, Object... parts) {
    return Halt.because(speech.sentence(english, chinese, parts));
  }
}
