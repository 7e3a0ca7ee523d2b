package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.internal.workflow.data.Cube;
import dev.nl2sql.assistant.internal.workflow.data.Cubes;
import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.scan.Scan;
import dev.nl2sql.view.FieldOutline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks within a segment for the one product, customer or other entity that is responsible. */
final class EntityStep {
  /** The share of the change that one entity must account for. */
  private static final double RESPONSIBLE = 0.6;

  private static final int LISTED = 5;

  private EntityStep() {}

  static Finding run(Run run, Focus focus) {
    Frame frame = run.frame(focus);
    Subject subject = frame.subject();
    Speech speech = run.speech();
    Story story = run.story();
    Finding finding = new Finding(focus).value("found", false);
    List<FieldOutline> entities =
        subject.divisions().stream()
            .filter(field -> field.kind() == FieldOutline.Kind.ENTITY)
            .toList();
    if (story.isQuiet()
        || !frame.canBeJudged()
        || entities.isEmpty()
        || entities.stream().anyMatch(entity -> isNamed(entity, frame.segment()))) {
      return finding;
    }
    Cubes reader = new Cubes(run.queries(), subject, frame.grain(), frame.searchRange());
    double sign = story.sign(run, frame);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    List<String> searched = new ArrayList<>();
    for (FieldOutline entity : entities) {
      for (Cube cube : reader.read(List.of(entity), frame.segment(), frame.period())) {
        searched.add(speech.name(entity));
        Optional<Scan.Hit> hit =
            Scan.best(
                List.of(cube),
                subject.isLevel() ? Scan.Mode.LEVEL : Scan.Mode.AMOUNT,
                frame.period(),
                0.02);
        double gap = cube.leaves().values().stream().mapToDouble(leaf -> gap(frame, leaf)).sum();
        double share = hit.map(found -> (found.actual() - found.usual()) / gap).orElse(0.0);
        if (share >= RESPONSIBLE && gap * sign > 0) {
          return responsible(run, focus, frame, hit.orElseThrow(), Math.min(1, share));
        }
        cube.leaves().entrySet().stream()
            .filter(leaf -> subject.isAdditive() && leaf.getKey().get(0).value() != null)
            .sorted(Comparator.comparingDouble(leaf -> -sign * gap(frame, leaf.getValue())))
            .limit(LISTED)
            .forEach(
                leaf -> {
                  double actual = leaf.getValue().over(frame.period());
                  double own = gap(frame, leaf.getValue());
                  rows.add(
                      Finding.row(
                          entity.name(),
                          leaf.getKey().get(0).shown(),
                          actual,
                          actual - own,
                          own / gap));
                });
      }
    }
    // With no segment found, the drill-down has said as much.
    if (!searched.isEmpty() && (!story.causes.isEmpty() || story.searched.isEmpty())) {
      finding.say(
          speech.of("No single %s is responsible.", "这不是由某一个%s造成的。", speech.either(searched)));
    }
    return finding.table(List.of("entity", "name", "actual", "usual", "share"), rows);
  }

  private static boolean isNamed(FieldOutline entity, Segment segment) {
    return Stream.concat(Stream.of(entity.name()), entity.shownAs().stream())
        .anyMatch(field -> segment.where().getOrDefault(field, List.of()).size() == 1);
  }

  /** A leaf's amount less what the last few periods would have given. */
  private static double gap(Frame frame, Series leaf) {
    double amount = 0;
    double weight = 0;
    for (int back = 1; back <= 4; back++) {
      Span earlier = frame.period().earlier(frame.grain(), back);
      amount += CauseFinder.sum(leaf, earlier, Series::amount);
      weight += frame.subject().isLevel() ? CauseFinder.sum(leaf, earlier, Series::weight) : 1;
    }
    double now =
        frame.subject().isLevel() ? CauseFinder.sum(leaf, frame.period(), Series::weight) : 1;
    return weight == 0
        ? 0
        : CauseFinder.sum(leaf, frame.period(), Series::amount) - amount / weight * now;
  }

  private static Finding responsible(
      Run run, Focus focus, Frame frame, Scan.Hit hit, double share) {
    Speech speech = run.speech();
    Subject subject = frame.subject();
    Segment narrower = frame.segment().and(hit.segment());
    List<Story.Cause> causes = run.story().causes;
    double[] history = run.figures().history(subject, narrower, frame.period(), 4);
    double usual =
        Arrays.stream(history).skip(1).filter(Double::isFinite).average().orElse(Double.NaN);
    Segment within = causes.isEmpty() ? Segment.ALL : causes.remove(0).segment();
    causes.add(
        0,
        new Story.Cause(
            within.and(hit.segment()), frame.period(), history[0], usual, Double.NaN, false));
    String name = speech.segment(subject, hit.segment());
    return new Finding(focus.in(narrower))
        .value("found", true)
        .value("entity", name)
        .value("share", share)
        .table(
            List.of("entity", "actual", "usual", "share"),
            List.of(Finding.row(hit.segment().toString(), history[0], usual, share)))
        .say(
            speech.of(
                "Within that, %1$s accounts for about %2$s of the change: %3$s against the usual %4$s.",
                "其中，%1$s约占变化的%2$s：实际为%3$s，平时为%4$s。",
                name,
                speech.percent(share),
                speech.value(subject, history[0]),
                speech.estimate(subject, usual)));
  }
}
