package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.assistant.internal.workflow.data.Segment;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.scan.Comparison;
import dev.nl2sql.view.MetricOutline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Splits a derived metric's change among its components, and follows the largest down. A metric
 * with none is split by a ratio that is declared over it, as revenue is orders times their value.
 */
final class ComponentsStep {
  private static final int MAX_DEPTH = 3;
  private static final int MAX_PARTS = 10;

  private ComponentsStep() {}

  static Finding run(Run run, Focus focus) {
    Frame frame = run.frame(focus);
    Speech speech = run.speech();
    Finding finding = new Finding(focus).value("found", false);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    Subject whole = frame.subject();
    for (int depth = 0;
        depth < MAX_DEPTH && !run.story().isQuiet() && !run.story().isMix();
        depth++) {
      boolean derived = !whole.metric().components().isEmpty();
      List<Subject> parts =
          derived ? siblings(whole, whole.metric().components()) : factors(whole, frame.segment());
      if (parts.size() < 2 || parts.size() > MAX_PARTS || !frame.canBeJudged()) {
        break;
      }
      List<Comparison> figures =
          run
              .figures()
              .histories(parts, frame.segment(), frame.period(), frame.grain(), frame.earlier(16))
              .stream()
              .flatMap(history -> Comparison.of(history).stream())
              .toList();
      if (figures.size() < parts.size()) {
        break;
      }
      double[] effects =
          effects(figures, derived ? whole.metric()::valueFrom : at -> at[0] * at[1]);
      double sign = Math.signum(Arrays.stream(effects).sum());
      List<String> moves = new ArrayList<>();
      int driver = 0;
      for (int i = 0; i < parts.size(); i++) {
        Comparison part = figures.get(i);
        driver = effects[i] * sign > effects[driver] * sign ? i : driver;
        moves.add(move(speech, parts.get(i), part));
        rows.add(
            Finding.row(
                parts.get(i).name(), part.actual(), part.expected(), effects[i], whole.name()));
      }
      String listed = String.join(speech.of("; ", "；"), moves);
      if (Double.isNaN(sign) || Math.abs(figures.get(driver).score()) < Expectation.SUSPECT) {
        finding.say(
            speech.of("As for the parts of %s: %s.", "%s的构成：%s。", speech.name(whole), listed));
        break;
      }
      finding
          .say(
              speech.of(
                  "The change in %1$s comes mainly from %2$s. %3$s.",
                  "%1$s的变化主要来自%2$s：%3$s。",
                  speech.topic(whole, depth == 0 ? frame.segment() : Segment.ALL),
                  speech.name(parts.get(driver)),
                  speech.sentence("%s", "%s", listed)))
          .value("found", true)
          .value("component", parts.get(driver).name());
      whole = parts.get(driver);
      run.story().driver = new Story.Driver(whole, figures.get(driver).gap() < 0);
      if (!derived || whole.metric().components().isEmpty()) {
        break;
      }
    }
    drillAgain(run, frame, finding);
    return finding.table(List.of("component", "actual", "expected", "effect", "of"), rows);
  }

  /** A component may have fields of its own, and shows plainly what is lost in the whole. */
  private static void drillAgain(Run run, Frame frame, Finding finding) {
    Story story = run.story();
    Story.Driver driver = story.driver;
    boolean derived = !frame.subject().metric().components().isEmpty();
    if (driver != null
        && story.leak == null
        && (derived || story.causes.isEmpty())
        && driver.subject().date().equals(frame.subject().date())) {
      Frame its = frame.about(driver.subject(), frame.timeline());
      Culprit.of(run, its, driver.fell() ? -1 : 1)
          .ifPresent(culprit -> culprit.tell(run, its, finding));
    }
  }

  private static String move(Speech speech, Subject part, Comparison figures) {
    return Math.abs(figures.score()) < Expectation.SUSPECT
        ? speech.of(
            "%s stayed in the usual range, at %s",
            "%s为%s，属正常范围", speech.name(part), speech.value(part, figures.actual()))
        : speech.of(
            "%1$s came to %2$s, %3$s the usual %4$s",
            "%1$s为%2$s，比平时的%4$s%3$s",
            speech.name(part),
            speech.value(part, figures.actual()),
            speech.distance(part, figures.actual(), figures.expected()),
            speech.estimate(part, figures.expected()));
  }

  private static List<Subject> siblings(Subject subject, List<String> names) {
    return names.stream().flatMap(name -> subject.sibling(name).stream()).toList();
  }

  /** A ratio's denominator and the ratio, whose product is this metric. */
  private static List<Subject> factors(Subject subject, Segment segment) {
    return subject.dataset().metrics().stream()
        .filter(
            ratio ->
                ratio.kind() == MetricOutline.Kind.RATIO
                    && ratio.components().get(0).equals(subject.name()))
        .filter(ratio -> ratio.timeDimension().equals(subject.metric().timeDimension()))
        .filter(ratio -> ratio.filterableBy().containsAll(segment.fields()))
        .findFirst()
        .map(ratio -> siblings(subject, List.of(ratio.components().get(1), ratio.name())))
        .orElse(List.of());
  }

  /** Shapley values: each part's effect, averaged over all orders of changing the parts. */
  private static double[] effects(List<Comparison> parts, ToDoubleFunction<double[]> formula) {
    int count = parts.size();
    double[] values = new double[1 << count];
    for (int changed = 0; changed < values.length; changed++) {
      double[] at = new double[count];
      for (int i = 0; i < count; i++) {
        at[i] = ((changed >> i) & 1) == 1 ? parts.get(i).actual() : parts.get(i).expected();
      }
      values[changed] = formula.applyAsDouble(at);
    }
    double[] effects = new double[count];
    for (int changed = 0; changed < values.length - 1; changed++) {
      double weight = 1.0 / count;
      for (int k = 0; k < Integer.bitCount(changed); k++) {
        weight *= (k + 1.0) / (count - 1 - k);
      }
      for (int i = 0; i < count; i++) {
        effects[i] += weight * (values[changed | (1 << i)] - values[changed]);
      }
    }
    return effects;
  }
}
