package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.internal.workflow.data.Cube;
import dev.nl2sql.assistant.internal.workflow.data.Cubes;
import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.scan.Comparison;
import dev.nl2sql.assistant.internal.workflow.scan.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** Finds the segments behind a change, one after another, each in what the others leave. */
final class CauseFinder {
  private static final int MAX_CAUSES = 4;

  /** A segment that moves the total by less than this is no cause of anything. */
  private static final double MATERIAL = 0.015;

  private final Run run;
  private final Frame frame;
  private final Subject subject;
  private final Expectation expectation;
  private final Cubes reader;
  private List<Cube> cubes;
  private Segment left;
  private double shareLeft = 1;
  private double direction;
  private double unexplained;

  CauseFinder(Run run, Frame frame, int asked, Cubes reader, List<Cube> cubes) {
    this.run = run;
    this.frame = frame;
    this.subject = frame.subject();
    this.expectation = run.expect(frame);
    this.reader = reader;
    this.cubes = cubes;
    this.left = frame.segment();
    boolean off = Math.abs(expectation.score()) >= Expectation.SUSPECT;
    this.direction = off ? Math.signum(expectation.score()) : asked;
    this.unexplained =
        off && subject.rollsUp() ? expectation.whole().orElseThrow().gap() * weight() : Double.NaN;
  }

  List<Story.Cause> find() {
    List<Story.Cause> causes = new ArrayList<>();
    for (int round = 1; round <= MAX_CAUSES; round++) {
      Story.Cause next = mix().or(this::own).orElse(null);
      if (next == null) {
        break;
      }
      direction = direction == 0 ? next.sign() : direction;
      unexplained = Double.NaN;
      causes.stream()
          .filter(earlier -> isPartOf(earlier, next))
          .findFirst()
          .ifPresentOrElse(
              part -> causes.set(causes.indexOf(part), joined(part, next)), () -> causes.add(next));
      if (round < MAX_CAUSES) {
        leaveOut(next.segment());
      }
    }
    return causes;
  }

  /** The largest part of a segment may stand out first, and what is left of it afterwards. */
  private static boolean isPartOf(Story.Cause part, Story.Cause rest) {
    return !part.mix()
        && !rest.mix()
        && part.sign() == rest.sign()
        && part.span().overlaps(rest.span())
        && part.segment().where().entrySet().containsAll(rest.segment().where().entrySet());
  }

  private Story.Cause joined(Story.Cause part, Story.Cause rest) {
    Segment whole = frame.segment().and(rest.segment());
    double[] history = run.figures().history(subject, whole, part.span(), frame.earlier(4));
    return new Story.Cause(
        rest.segment(),
        part.span(),
        history[0],
        Culprit.usual(history),
        part.effect() + rest.effect(),
        false);
  }

  /** What turns a change of the metric into one of its amount. */
  private double weight() {
    return subject.isRatio()
        ? sum(run.figures().series(subject, frame.segment()), frame.period(), Series::weight)
        : 1;
  }

  private void leaveOut(Segment cause) {
    left = left.without(cause);
    cubes =
        cubes.stream()
            .flatMap(
                cube -> cube.without(cause).or(() -> reader.cube(cube.fields(), left)).stream())
            .toList();
  }

  /** A segment whose own amount or level changed. */
  private Optional<Story.Cause> own() {
    // In a metric as steady as an uptime, a tiny move can be all of an unusual change.
    double least =
        expectation
            .whole()
            .filter(whole -> expectation.isUnusual() && whole.expected() != 0)
            .map(whole -> Math.min(MATERIAL, Math.abs(whole.gap() / whole.expected()) / 4))
            .orElse(MATERIAL);
    return Scan.best(
            cubes,
            subject.isLevel() ? Scan.Mode.LEVEL : Scan.Mode.AMOUNT,
            frame.period(),
            new Scan.Prior(least / shareLeft, direction, unexplained))
        .flatMap(
            hit ->
                subject.isAdditive()
                    ? Optional.of(amount(hit))
                    : subject.isRatio() ? Optional.of(rate(hit)) : measured(hit));
  }

  private Story.Cause amount(Scan.Hit hit) {
    double expected = hit.share() * shareLeft * expectation.over(run, frame, hit.span());
    // Where the forecast lies on the other side of the segment's past, it would turn the sign.
    if (!((hit.actual() - expected) * (hit.actual() - hit.usual()) > 0)) {
      expected = hit.usual();
    }
    shareLeft *= Double.isNaN(hit.share()) ? 1 : 1 - hit.share();
    return new Story.Cause(
        hit.segment(), hit.span(), hit.actual(), expected, hit.actual() - expected, false);
  }

  private Story.Cause rate(Scan.Hit hit) {
    double weight = sum(hit, true, hit.span(), Series::weight);
    double effect = (hit.actual() - hit.usual()) / weight();
    return new Story.Cause(
        hit.segment(), hit.span(), hit.actual() / weight, hit.usual() / weight, effect, false);
  }

  /** The days of a distinct count or an average only point to a segment; its true value decides. */
  private Optional<Story.Cause> measured(Scan.Hit hit) {
    int earlier = Math.min(26, frame.timeline().spansBefore(hit.span()));
    return Comparison.of(
            run.figures().history(subject, left.and(hit.segment()), hit.span(), earlier))
        .filter(
            real -> real.score() * Math.signum(hit.actual() - hit.usual()) >= Expectation.SUSPECT)
        .map(
            real ->
                new Story.Cause(
                    hit.segment(), hit.span(), real.actual(), real.expected(), Double.NaN, false));
  }

  /** A segment that moved a ratio by growing or shrinking, since its level is not the others'. */
  private Optional<Story.Cause> mix() {
    if (!subject.isRatio()
        || (Math.abs(expectation.score()) < Expectation.SUSPECT && !expectation.isUnusual())) {
      return Optional.empty();
    }
    double gap = expectation.whole().map(Comparison::gap).orElse(Double.NaN);
    return Scan.best(
            cubes, Scan.Mode.WEIGHT, frame.period(), new Scan.Prior(MATERIAL, 0, Double.NaN))
        .map(
            hit -> {
              Span past =
                  new Span(frame.searchRange().first(), frame.period().first().minusDays(1));
              double apart = level(hit, true, past) - level(hit, false, past);
              double weight = hit.actual() + sum(hit, false, hit.span(), Series::weight);
              double share = hit.actual() / weight;
              double effect = (share - hit.share()) * apart * weight / weight();
              return new Story.Cause(hit.segment(), hit.span(), share, hit.share(), effect, true);
            })
        .filter(cause -> cause.effect() / gap >= 0.3);
  }

  private static double level(Scan.Hit hit, boolean inside, Span span) {
    double level = sum(hit, inside, span, Series::amount) / sum(hit, inside, span, Series::weight);
    return Double.isFinite(level) || span.equals(hit.span())
        ? level
        : level(hit, inside, hit.span());
  }

  private static double sum(
      Scan.Hit hit, boolean inside, Span span, ToDoubleBiFunction<Series, Integer> cell) {
    return hit.cube().leaves().entrySet().stream()
        .filter(leaf -> hit.cube().isIn(leaf.getKey(), hit.segment()) == inside)
        .mapToDouble(leaf -> sum(leaf.getValue(), span, cell))
        .sum();
  }

  static double sum(Series series, Span span, ToDoubleBiFunction<Series, Integer> cell) {
    return IntStream.rangeClosed(series.index(span.first()), series.index(span.last()))
        .mapToDouble(i -> cell.applyAsDouble(series, i))
        .sum();
  }
}
