package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.analysis.Breakdown;
import dev.nl2sql.analysis.Cause;
import dev.nl2sql.analysis.DrillDown;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.internal.workflow.data.Cube;
import dev.nl2sql.assistant.internal.workflow.data.Cubes;
import dev.nl2sql.assistant.internal.workflow.data.Label;
import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.scan.Comparison;
import dev.nl2sql.view.FieldOutline;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the segments behind a change, and hands the largest on with its days. */
final class DrillDownStep {
  private static final int BARS = 12;

  private DrillDownStep() {}

  static Finding run(Run run, Focus focus) {
    Frame frame = run.frame(focus);
    Story story = run.story();
    // An earlier step may have chosen another period to compare with.
    if (story.asked != null
        && story.asked.period().equals(frame.period())
        && story.asked.subject().equals(frame.subject())
        && story.asked.segment().equals(frame.segment())) {
      frame = story.asked;
    }
    story.asked = frame;
    story.totalIsUnusual = run.expect(frame).isUnusual();
    story.causes.clear();
    story.within = Segment.ALL;
    return drill(run, focus, frame);
  }

  private static Finding drill(Run run, Focus focus, Frame frame) {
    Subject subject = frame.subject();
    Speech speech = run.speech();
    Story story = run.story();
    Finding finding = new Finding(focus).value("found", false).value("causes", 0L);
    List<FieldOutline> fields = frame.openFields();
    boolean judged = run.expect(frame).whole().isPresent() && frame.canBeSearched();
    if (fields.isEmpty() || !(judged || (frame.hasBefore() && subject.rollsUp()))) {
      return finding;
    }
    Span range =
        judged
            ? frame.searchRange()
            : new Span(
                Collections.min(List.of(frame.before().first(), frame.period().first())),
                Collections.max(List.of(frame.before().last(), frame.period().last())));
    Cubes reader = new Cubes(run.queries(), subject, frame.grain(), range);
    List<Cube> cubes = reader.read(fields, frame.segment(), frame.period());
    List<Story.Cause> causes =
        new ArrayList<>(
            judged
                ? new CauseFinder(run, frame, focus.direction(), reader, cubes).find()
                : againstThePeriodBefore(frame, cubes));
    if (judged
        && causes.isEmpty()
        && !frame.canBeJudged()
        && story.totalIsUnusual
        && range.holds(frame.before())) {
      // So short a history makes the search timid, yet something has plainly happened.
      judged = false;
      causes.addAll(againstThePeriodBefore(frame, cubes));
    }
    // A segment that rose is no answer to why the metric fell, however clearly it rose.
    double asked =
        focus.direction() != 0 ? focus.direction() : Math.signum(gap(run, frame, judged));
    causes.sort(Comparator.comparing(cause -> cause.sign() != asked));
    story.causes.addAll(causes);
    story.searched.clear();
    fields.stream()
        .filter(field -> !reader.skipped().contains(field.name()))
        .forEach(story.searched::add);
    if (!reader.skipped().isEmpty()) {
      run.note(
          "There was too much data to search by %s.",
          "数据过多，未按%s下钻。", speech.list(List.copyOf(reader.skipped())));
    }
    if (reader.onlyPairs()) {
      run.note(
          "There were too many combinations to try more than two dimensions at once.",
          "组合过多，每次最多只组合两个维度。");
    }
    if (causes.isEmpty()) {
      return story.searched.isEmpty()
          ? finding
          : finding.say(
              speech.of(
                  "Split by %s, no part of %s stands out.",
                  "按%s拆分，%s没有哪一部分明显异常。",
                  speech.either(story.searched.stream().map(speech::name).toList()),
                  speech.name(subject)));
    }

    double gap = gap(run, frame, judged);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Story.Cause cause : causes) {
      finding.say(evidence(speech, subject, cause, judged, rows.isEmpty(), frame.period(), gap));
      rows.add(
          Finding.row(
              cause.segment().toString(),
              cause.actual(),
              cause.expected(),
              cause.effect() / gap,
              cause.span().first(),
              cause.span().last()));
    }
    if (judged && subject.isAdditive()) {
      rest(run, frame, causes).ifPresent(finding::say);
    }
    Story.Cause main = causes.get(0);
    if (subject.rollsUp()) {
      siblings(speech, frame, cubes, main, judged).ifPresent(finding::chart);
    }
    return finding
        .value("found", true)
        .value("causes", (long) causes.size())
        .value("segment", speech.segment(subject, main.segment()))
        .value("actual", main.actual())
        .value("expected", main.expected())
        .value("share", main.effect() / gap)
        .table(List.of("segment", "actual", "expected", "share", "from", "to"), rows)
        .pass(focus.during(main.span()).in(frame.segment().and(main.segment())));
  }

  private static double gap(Run run, Frame frame, boolean judged) {
    return judged
        ? run.expect(frame).whole().map(Comparison::gap).orElse(Double.NaN)
        : run.expect(frame).actual() - BaselineStep.previous(run, frame);
  }

  /** With no history to measure chance in, the leaves can only be measured against each other. */
  private static List<Story.Cause> againstThePeriodBefore(Frame frame, List<Cube> cubes) {
    for (Cube cube : cubes) {
      if (cube.lumped() || cube.leaves().isEmpty()) {
        continue;
      }
      List<Label> labels =
          cube.leaves().keySet().stream().flatMap(List::stream).distinct().toList();
      Map<Label, String> ids = new HashMap<>();
      labels.forEach(label -> ids.put(label, String.valueOf(ids.size())));
      Breakdown.AdditiveBuilder amounts = Breakdown.additive(cube.fields());
      Breakdown.RatioBuilder ratios = Breakdown.ratio(cube.fields());
      cube.leaves()
          .forEach(
              (leaf, series) -> {
                List<String> key = leaf.stream().map(ids::get).toList();
                double now = CauseFinder.sum(series, frame.period(), Series::amount);
                double then = CauseFinder.sum(series, frame.before(), Series::amount);
                amounts.add(key, now, then);
                ratios.add(
                    key,
                    now,
                    CauseFinder.sum(series, frame.period(), Series::weight),
                    then,
                    CauseFinder.sum(series, frame.before(), Series::weight));
              });
      List<Story.Cause> causes = new ArrayList<>();
      Breakdown breakdown = frame.subject().isRatio() ? ratios.build() : amounts.build();
      for (Cause cause :
          DrillDown.standard().withMaxCauses(3).withMaxDepth(2).explain(breakdown).causes()) {
        Segment segment = Segment.ALL;
        for (Map.Entry<String, String> test : cause.where().entrySet()) {
          segment =
              segment.and(Segment.of(test.getKey(), labels.get(Integer.parseInt(test.getValue()))));
        }
        causes.add(
            new Story.Cause(
                segment,
                frame.period(),
                cause.actual(),
                cause.expected(),
                cause.contribution(),
                false));
      }
      if (!causes.isEmpty()) {
        return causes;
      }
    }
    return List.of();
  }

  private static String evidence(
      Speech speech,
      Subject subject,
      Story.Cause cause,
      boolean judged,
      boolean first,
      Span period,
      double gap) {
    String where = speech.segment(subject, cause.segment());
    String when =
        cause.span().equals(period) ? "" : speech.of("%s, ", "%s，", speech.during(cause.span()));
    String opening = first ? "" : speech.of("apart from that, ", "此外，");
    double share = cause.effect() / gap;
    String weight = "";
    if (share >= 0.95) {
      weight = speech.of(", which accounts for the whole gap", "，足以解释全部差距");
    } else if (share > 0) {
      weight = speech.of(", which accounts for %s of the gap", "，占总差距的%s", speech.percent(share));
    }
    if (cause.mix()) {
      return speech.sentence(
          "%1$sthe mix changed: %5$s%2$s made up %3$s of %4$s instead of the usual %6$s%7$s.",
          "%1$s结构发生了变化：%5$s%2$s占%4$s的%3$s，平时为%6$s%7$s。",
          opening,
          where,
          speech.percent(cause.actual()),
          speech.name(subject.denominator()),
          when,
          speech.percent(cause.expected()),
          weight);
    }
    return speech.sentence(
        "%1$s%4$s%2$s came to %3$s, %5$s the %6$s %7$s%8$s.",
        "%1$s%4$s%2$s为%3$s，比%7$s的%6$s%5$s%8$s。",
        opening,
        speech.topic(subject, cause.segment()),
        speech.value(subject, cause.actual()),
        when,
        speech.distance(subject, cause.actual(), cause.expected()),
        judged
            ? speech.estimate(subject, cause.expected())
            : speech.value(subject, cause.expected()),
        judged ? speech.of("expected", "预期") : speech.of("before", "此前"),
        weight);
  }

  private static Optional<String> rest(Run run, Frame frame, List<Story.Cause> causes) {
    Comparison whole = run.expect(frame).whole().orElseThrow();
    double actual = whole.actual() - causes.stream().mapToDouble(Story.Cause::actual).sum();
    double expected = whole.expected() - causes.stream().mapToDouble(Story.Cause::expected).sum();
    Speech speech = run.speech();
    if (expected <= 0 || !Double.isFinite(actual)) {
      return Optional.empty();
    }
    String distance = speech.distance(frame.subject(), actual, expected);
    return Optional.of(
        Math.abs(actual - expected)
                <= 2.5 * whole.spread() * Math.sqrt(expected / Math.abs(whole.expected()))
            ? speech.of("Everything else was normal.", "其余部分正常。")
            : speech.of(
                "Everything else was also off, at %s what was expected.",
                "其余部分也有偏离，比预期%s。", distance));
  }

  /** The cause beside the segments that differ from it in its last field. */
  private static Optional<Chart> siblings(
      Speech speech, Frame frame, List<Cube> cubes, Story.Cause cause, boolean judged) {
    List<String> fields = List.copyOf(cause.segment().where().keySet());
    String field = fields.get(fields.size() - 1);
    Map<String, List<Label>> others = new LinkedHashMap<>(cause.segment().where());
    others.remove(field);
    Span before = judged ? cause.span().earlier(frame.grain(), 1) : frame.before();
    return cubes.stream()
        .filter(cube -> cube.fields().containsAll(fields))
        .findFirst()
        .map(
            cube -> {
              Map<String, double[]> sums = new LinkedHashMap<>();
              cube.leaves()
                  .forEach(
                      (leaf, series) -> {
                        Label label = leaf.get(cube.fields().indexOf(field));
                        if (cube.isIn(leaf, new Segment(others, List.of()))
                            && !(cube.lumped() && label.value() == null)) {
                          double[] sum =
                              sums.computeIfAbsent(
                                  speech.label(frame.subject(), field, label),
                                  unused -> new double[4]);
                          sum[0] += CauseFinder.sum(series, cause.span(), Series::amount);
                          sum[1] += CauseFinder.sum(series, before, Series::amount);
                          sum[2] += CauseFinder.sum(series, cause.span(), Series::weight);
                          sum[3] += CauseFinder.sum(series, before, Series::weight);
                        }
                      });
              List<String> labels =
                  sums.entrySet().stream()
                      .sorted(
                          Comparator.comparingDouble(
                              sum -> -Math.abs(sum.getValue()[0] - sum.getValue()[1])))
                      .limit(BARS)
                      .map(Map.Entry::getKey)
                      .toList();
              IntFunction<double[]> values =
                  at ->
                      labels.stream()
                          .map(sums::get)
                          .mapToDouble(
                              sum -> sum[at] / (frame.subject().isRatio() ? sum[at + 2] : 1))
                          .toArray();
              String name = frame.subject().dataset().field(field).map(speech::name).orElse(field);
              return Chart.of(
                      name,
                      labels,
                      ChartSeries.of(speech.span(cause.span()), values.apply(0)),
                      ChartSeries.of(speech.span(before), values.apply(1)))
                  .withLanguage(speech.language())
                  .withHighlights(
                      cause.segment().where().getOrDefault(field, List.of()).stream()
                          .map(label -> speech.label(frame.subject(), field, label))
                          .toList())
                  .withTitle(
                      speech.sentence(
                          "%1$s by %2$s",
                          "各%2$s的%1$s",
                          speech.topic(
                              frame.subject(), frame.segment().and(new Segment(others, List.of()))),
                          name));
            });
  }
}
