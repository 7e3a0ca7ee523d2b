package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.analysis.Funnel;
import dev.nl2sql.analysis.FunnelExplanation;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.data.Timeline;
import dev.nl2sql.assistant.internal.workflow.scan.Comparison;
import dev.nl2sql.view.DatasetOutline;
import dev.nl2sql.view.FunnelOutline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Walks the declared funnel that a metric is part of, or that leads to it. */
final class FunnelStep {
  /** The evidence it takes when nothing else has shown that there is something to explain. */
  private static final double ON_ITS_OWN = 4;

  private FunnelStep() {}

  static Finding run(Run run, Focus focus) {
    Frame frame = run.frame(focus);
    Finding finding = new Finding(focus).value("found", false);
    if (run.story().isMix()) {
      return finding;
    }
    for (DatasetOutline dataset :
        run.subjects().stream().map(Subject::dataset).distinct().toList()) {
      for (FunnelOutline funnel : dataset.funnels()) {
        List<Subject> steps =
            steps(funnel, dataset, frame.subject()).stream()
                .flatMap(name -> dataset.metric(name).stream())
                .map(metric -> new Subject(dataset, metric))
                .toList();
        if (steps.size() >= 2
            && steps.stream()
                .allMatch(
                    step ->
                        step.allows(frame.segment())
                            && step.date().isPresent()
                            && step.date().equals(steps.get(0).date()))
            && walk(run, frame, steps, finding)) {
          return finding;
        }
      }
    }
    return finding;
  }

  /** The steps that bear on a metric: those down to it, or between a rate's two parts. */
  private static List<String> steps(FunnelOutline funnel, DatasetOutline dataset, Subject subject) {
    List<String> steps = funnel.steps();
    List<String> parts = subject.metric().components();
    if (dataset.name().equals(subject.dataset().name())) {
      if (steps.contains(subject.name())) {
        return steps.subList(0, steps.indexOf(subject.name()) + 1);
      } else if (subject.isRatio()
          && steps.containsAll(parts)
          && steps.indexOf(parts.get(1)) < steps.indexOf(parts.get(0))) {
        return steps.subList(steps.indexOf(parts.get(1)), steps.indexOf(parts.get(0)) + 1);
      }
    }
    return funnel.leadsTo().contains(subject.name()) ? steps : List.of();
  }

  private static boolean walk(Run run, Frame frame, List<Subject> steps, Finding finding) {
    Span period = frame.period();
    Timeline timeline = run.figures().timeline(steps.get(0)).orElse(null);
    if (timeline == null
        || timeline.known().last().isBefore(period.last())
        || !period.widened(timeline.grain()).equals(period)) {
      return false;
    }
    List<double[]> counts =
        run.figures()
            .histories(
                steps,
                frame.segment(),
                period,
                timeline.grain(),
                Math.min(26, timeline.spansBefore(period)));
    // The top is a count, and each later step a rate.
    List<Comparison> stages = new ArrayList<>();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    Funnel.Builder funnel = Funnel.builder();
    double expected = 1;
    for (int i = 0; i < steps.size(); i++) {
      double[] stage = counts.get(i).clone();
      for (int back = 0; i > 0 && back < stage.length; back++) {
        stage[back] /= counts.get(i - 1)[back];
      }
      if (!Double.isFinite(stage[0])) {
        // Nobody reached the step before, so this one takes no blame.
        stage[0] = Arrays.stream(stage).filter(Double::isFinite).findFirst().orElse(Double.NaN);
      }
      Optional<Comparison> compared = Comparison.of(stage);
      if (compared.isEmpty() || compared.get().expected() < 0 || counts.get(i)[0] < 0) {
        return false;
      }
      stages.add(compared.get());
      // How many come in does nothing to a rate.
      expected *= i == 0 && frame.subject().isRatio() ? stage[0] : compared.get().expected();
      funnel.step(steps.get(i).name(), counts.get(i)[0], expected);
      rows.add(
          Finding.row(
              run.speech().name(steps.get(i)),
              counts.get(i)[0],
              expected,
              i == 0 ? Double.NaN : stage[0],
              i == 0 ? Double.NaN : compared.get().expected()));
    }
    finding.table(List.of("step", "actual", "expected", "rate", "expected_rate"), rows);
    int at = tell(run, frame, steps, stages, funnel.build().explain(), finding);
    if (at >= 0) {
      finding.chart(
          Charts.beside(run.speech(), run.speech().of("step", "环节"), rows)
              .withTitle(run.speech().of("The funnel, %s", "%s的漏斗", run.speech().span(period))));
      drillAgain(
          run, frame.about(steps.get(at), timeline), steps.subList(0, at), stages.get(at), finding);
    }
    return true;
  }

  /** A funnel often knows what the metric does not, such as the device or the campaign. */
  private static void drillAgain(
      Run run, Frame step, List<Subject> above, Comparison stage, Finding finding) {
    double sign = Math.signum(stage.gap());
    if (above.isEmpty()) {
      Culprit.of(run, step, sign).ifPresent(culprit -> culprit.tell(run, step, finding));
      return;
    }
    Subject before = above.get(above.size() - 1);
    Culprit.of(run, step.about(step.subject().per(before), step.timeline()), sign)
        .ifPresent(
            culprit -> {
              double[] rates = culprit.history(run, step, step.subject());
              double[] entered = culprit.history(run, step, before);
              Arrays.setAll(rates, back -> rates[back] / entered[back]);
              Speech speech = run.speech();
              culprit.tell(
                  run, before, speech.rate(rates[0]), speech.rate(Culprit.usual(rates)), finding);
            });
  }

  /** Returns the index of the step that explains the change, or -1. */
  private static int tell(
      Run run,
      Frame frame,
      List<Subject> steps,
      List<Comparison> stages,
      FunnelExplanation explanation,
      Finding finding) {
    Speech speech = run.speech();
    Story story = run.story();
    double sign = story.sign(run, frame);
    int at = 0;
    for (int i = 1; i < steps.size(); i++) {
      at =
          explanation.steps().get(i).contribution() * sign
                  > explanation.steps().get(at).contribution() * sign
              ? i
              : at;
    }
    Comparison stage = stages.get(at);
    FunnelExplanation.Step cause = explanation.steps().get(at);
    if (stage.score() * sign < (story.isUnusual() ? 2.5 : ON_ITS_OWN) || !(cause.share() >= 0.4)) {
      if (story.isUnusual()) {
        finding.say(speech.of("No step of the funnel explains it.", "漏斗的各环节都不能解释这一变化。"));
      }
      return -1;
    }
    Subject step = steps.get(at);
    story.leak =
        new Story.Leak(at == 0 ? Optional.empty() : Optional.of(steps.get(at - 1)), step, sign < 0);
    finding
        .value("found", true)
        .value("step", step.name())
        .value("actual", stage.actual())
        .value("expected", stage.expected());
    boolean alone =
        stages.stream()
            .filter(other -> Math.abs(other.score()) >= Expectation.UNUSUAL)
            .allMatch(stage::equals);
    String others = alone ? speech.of("; the other steps were normal", "，其他环节正常") : "";
    String where =
        frame.segment().isAll()
            ? ""
            : speech.of(" for %s", "%s的", speech.segment(step, frame.segment()));
    finding.say(
        at == 0
            ? speech.of(
                "At the top of the funnel%6$s, %1$s came to %2$s, %3$s the usual %4$s%5$s.",
                "%6$s漏斗中，入口的%1$s为%2$s，比平时的%4$s%3$s%5$s。",
                speech.name(step),
                speech.value(step, stage.actual()),
                speech.distance(step, stage.actual(), stage.expected()),
                speech.estimate(step, stage.expected()),
                others,
                where)
            : speech.of(
                "In the funnel%6$s, %1$s of %2$s became %3$s, against the usual %4$s%5$s.",
                "%6$s漏斗中，从%2$s到%3$s的转化率为%1$s，平时为%4$s%5$s。",
                speech.rate(stage.actual()),
                speech.name(steps.get(at - 1)),
                speech.name(step),
                speech.rate(stage.expected()),
                others,
                where));
    return at;
  }
}
