package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.internal.workflow.data.Cube;
import dev.nl2sql.assistant.internal.workflow.data.Cubes;
import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.scan.Comparison;
import dev.nl2sql.assistant.internal.workflow.scan.Scan;
import dev.nl2sql.view.FieldOutline;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The one segment that accounts for most of a change that is already known. */
record Culprit(Segment segment, double share) {
  private static final double RESPONSIBLE = 0.6;
  private static final double MATERIAL = 0.02;
  private static final int PERIODS = 4;

  /** Searches a frame's metric, which moved in the way of the sign, by each field that is open. */
  static Optional<Culprit> of(Run run, Frame frame, double sign) {
    List<FieldOutline> fields = frame.openFields();
    if (fields.isEmpty() || !frame.canBeJudged()) {
      return Optional.empty();
    }
    Cubes reader = new Cubes(run.queries(), frame.subject(), frame.grain(), frame.searchRange());
    return in(reader.read(fields, frame.segment(), frame.period()), frame, sign);
  }

  static Optional<Culprit> in(List<Cube> cubes, Frame frame, double sign) {
    Scan.Mode mode = frame.subject().isLevel() ? Scan.Mode.LEVEL : Scan.Mode.AMOUNT;
    return Scan.best(cubes, mode, frame.period(), new Scan.Prior(MATERIAL, sign, Double.NaN))
        .filter(hit -> gap(frame, hit.cube()) * sign > 0)
        .map(
            hit ->
                new Culprit(
                    hit.segment(),
                    Math.min(1, (hit.actual() - hit.usual()) / gap(frame, hit.cube()))))
        .filter(culprit -> culprit.share() >= RESPONSIBLE);
  }

  static double gap(Frame frame, Cube cube) {
    return cube.leaves().values().stream().mapToDouble(leaf -> gap(frame, leaf)).sum();
  }

  /** A leaf's amount less what the last few periods would have given. */
  static double gap(Frame frame, Series leaf) {
    boolean level = frame.subject().isLevel();
    double amount = 0;
    double weight = 0;
    for (int back = 1; back <= PERIODS; back++) {
      Span earlier = frame.period().earlier(frame.grain(), back);
      amount += CauseFinder.sum(leaf, earlier, Series::amount);
      weight += level ? CauseFinder.sum(leaf, earlier, Series::weight) : 1;
    }
    double now = level ? CauseFinder.sum(leaf, frame.period(), Series::weight) : 1;
    double usual = weight == 0 ? Double.NaN : amount / weight * now;
    return Double.isNaN(usual) ? 0 : CauseFinder.sum(leaf, frame.period(), Series::amount) - usual;
  }

  /** A metric's values in it: for the frame's period, and then for those just before. */
  double[] history(Run run, Frame frame, Subject subject) {
    return run.figures()
        .histories(
            List.of(subject), frame.segment().and(segment), frame.period(), frame.grain(), PERIODS)
        .get(0);
  }

  static double usual(double[] history) {
    double[] past = Arrays.stream(history).skip(1).filter(Double::isFinite).toArray();
    return past.length == 0 ? Double.NaN : Comparison.typical(past);
  }

  /**
   * Adds it to the story and tells of it, and passes it on if the focus's metric has its fields.
   */
  void tell(Run run, Subject subject, String actual, String usual, Finding finding) {
    Speech speech = run.speech();
    run.story().within = run.story().within.and(segment);
    finding.say(
        speech.of(
            "%2$s of that change is in %1$s: %3$s against the usual %4$s.",
            "这一变化%2$s来自%1$s：实际为%3$s，平时为%4$s。",
            speech.segment(subject, segment),
            share >= 0.9
                ? speech.of("Nearly all", "几乎全部")
                : speech.of("About %s", "约有%s", speech.percent(share)),
            actual,
            usual));
    Focus focus = finding.focus();
    if (run.subject(focus).allows(segment)) {
      finding.pass(focus.in(focus.segment().and(segment)));
    }
  }

  /** As the other, with the figures of the frame's metric. */
  void tell(Run run, Frame frame, Finding finding) {
    Subject subject = frame.subject();
    double[] history = history(run, frame, subject);
    tell(
        run,
        subject,
        run.speech().value(subject, history[0]),
        run.speech().estimate(subject, usual(history)),
        finding);
  }
}
