package dev.nl2sql.assistant.internal.workflow.steps;

import dev.nl2sql.analysis.AnalysisException;
import dev.nl2sql.analysis.Correlation;
import dev.nl2sql.analysis.Correlations;
import dev.nl2sql.assistant.chart.Chart;
import dev.nl2sql.assistant.chart.ChartSeries;
import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.assistant.internal.workflow.data.Subject;
import dev.nl2sql.assistant.internal.workflow.data.Timeline;
import dev.nl2sql.internal.time.Grain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds the metrics that move with one, beyond trend and season. */
final class CorrelationStep {
  private static final int MAX_METRICS = 24;
  private static final int MAX_LAG = 7;
  private static final int LEAST_UNITS = 60;
  private static final int DEFAULT_UNITS = 365;
  private static final int TOLD = 4;

  private record Pair(Subject other, Correlation correlation, boolean byDefinition) {}

  private CorrelationStep() {}

  static Finding run(Run run, Focus focus) {
    Speech speech = run.speech();
    Subject subject = run.subject(focus);
    Timeline timeline = run.timeline(subject);
    Series own = run.figures().series(subject, focus.segment());
    int to = own.size();
    int from = Math.max(0, to - DEFAULT_UNITS);
    if (focus.period().isPresent()) {
      Span period = run.frame(focus).period();
      to = own.index(period.last()) + 1;
      from = Math.max(0, Math.min(own.index(period.first()), to - LEAST_UNITS));
    }
    boolean named = focus.subjects().size() > 1;
    List<Subject> others =
        (named ? focus.subjects() : run.subjects())
            .stream()
                .filter(
                    other ->
                        !other.equals(subject)
                            && other.date().isPresent()
                            && other.allows(focus.segment()))
                .toList();
    if (others.size() > MAX_METRICS) {
      run.note(
          "Only the first %s of %s metrics were compared; name another to compare it.",
          "只比较了%2$s个指标中的前%1$s个，其他指标请点名比较。", MAX_METRICS, others.size());
      others = others.subList(0, MAX_METRICS);
    }
    // The more metrics are tried, the likelier one is to match by chance.
    Correlations correlations =
        Correlations.standard()
            .withMaxLag(MAX_LAG)
            .withSignificance(0.02 / Math.max(2, others.size()));
    List<Pair> pairs = new ArrayList<>();
    List<String> left = new ArrayList<>();
    for (Subject other : others) {
      if (run.figures().timeline(other).filter(its -> its.grain() == timeline.grain()).isEmpty()) {
        left.add(speech.name(other));
        continue;
      }
      Series series = run.figures().series(other, focus.segment());
      try {
        Correlation found =
            correlations.between(own.slice(from, to), series.slice(0, series.size()));
        pairs.add(new Pair(other, found, !Collections.disjoint(parts(subject), parts(other))));
      } catch (AnalysisException e) {
        left.add(speech.name(other));
      }
    }
    if (pairs.isEmpty()) {
      throw run.halt(
          "No other metric shares enough history with %s to compare them.",
          "没有其他指标与%s有足够的共同历史可供比较。", speech.name(subject));
    } else if (!left.isEmpty()) {
      run.note(
          "There was too little shared history or variation to compare %s.",
          "%s的共同历史或波动太少，未作比较。", speech.list(left));
    }
    pairs.sort(Comparator.comparingDouble(pair -> -Math.abs(pair.correlation().coefficient())));
    return tell(speech, focus, subject, own.span(from, to - 1), timeline.grain(), pairs);
  }

  private static Finding tell(
      Speech speech, Focus focus, Subject subject, Span span, Grain grain, List<Pair> pairs) {
    List<Pair> real = pairs.stream().filter(pair -> pair.correlation().isSignificant()).toList();
    List<Pair> telling = real.stream().filter(pair -> !pair.byDefinition()).toList();
    List<Pair> defined = real.stream().filter(Pair::byDefinition).toList();
    String topic = speech.topic(subject, focus.segment());
    Finding finding =
        new Finding(focus).value("found", !real.isEmpty()).value("count", (long) real.size());
    if (real.isEmpty()) {
      String what =
          pairs.size() == 1
              ? speech.name(pairs.get(0).other())
              : speech.of("any of %s other metrics", "其他%s个指标", pairs.size());
      finding.say(
          speech.sentence(
              "%1$s, %2$s did not move with %3$s, beyond trend and season.",
              "%1$s，除去趋势和周期后，%2$s与%3$s没有明显的相关性。", speech.during(span), topic, what));
    } else {
      Pair top = (telling.isEmpty() ? defined : telling).get(0);
      finding
          .value("metric", top.other().name())
          .value("coefficient", top.correlation().coefficient())
          .value("lag", (long) top.correlation().lag());
      finding.say(
          speech.sentence(
              "%1$s, with trend and season taken out, %2$s moved with %3$s.",
              "%1$s，除去趋势和周期后，与%2$s相关的有%3$s。",
              speech.during(span),
              topic,
              list(speech, telling.isEmpty() ? defined : telling, grain)));
      if (!telling.isEmpty() && !defined.isEmpty()) {
        finding.say(
            speech.of(
                "By definition it also moves with %s.",
                "因定义而相关的还有%s。", list(speech, defined, grain)));
      }
      finding.say(speech.of("That does not show which causes which.", "相关并不代表因果。"));
    }
    return finding
        .table(
            List.of("metric", "coefficient", "lag", "p_value", "significant"),
            pairs.stream()
                .map(
                    pair ->
                        Finding.row(
                            pair.other().name(),
                            pair.correlation().coefficient(),
                            (double) pair.correlation().lag(),
                            pair.correlation().pValue(),
                            String.valueOf(pair.correlation().isSignificant())))
                .toList())
        .chart(
            Chart.of(
                    speech.of("metric", "指标"),
                    pairs.stream().map(pair -> speech.name(pair.other())).toList(),
                    ChartSeries.of(
                        speech.of("correlation", "相关系数"),
                        pairs.stream()
                            .mapToDouble(pair -> pair.correlation().coefficient())
                            .toArray()))
                .withLanguage(speech.language())
                .withHighlights(real.stream().map(pair -> speech.name(pair.other())).toList()))
        .suggest(Questions.unusual(speech, subject))
        .suggest(Questions.forecast(speech, subject, focus.segment()));
  }

  private static String list(Speech speech, List<Pair> pairs, Grain grain) {
    return speech.list(
        pairs.stream().limit(TOLD).map(pair -> describe(speech, pair, grain)).toList());
  }

  private static String describe(Speech speech, Pair pair, Grain grain) {
    int lag = pair.correlation().lag();
    String by = speech.units(Math.abs(lag), grain);
    String timing =
        lag == 0
            ? ""
            : lag < 0
                ? speech.of(", %s earlier", "，领先%s", by)
                : speech.of(", %s later", "，滞后%s", by);
    return speech.of(
        "%s (correlation %s%s)",
        "%s（相关系数%s%s）",
        speech.name(pair.other()),
        String.format(Locale.ROOT, "%.2f", pair.correlation().coefficient()),
        timing);
  }

  /** A metric and all that it is computed from. */
  private static Set<Subject> parts(Subject subject) {
    Set<Subject> parts = new HashSet<>(Set.of(subject));
    subject
        .metric()
        .components()
        .forEach(name -> subject.sibling(name).ifPresent(part -> parts.addAll(parts(part))));
    return parts;
  }
}
