package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.Anomaly;
import dev.nl2sql.analysis.Anomaly.Kind;
import dev.nl2sql.analysis.AnomalyReport;
import dev.nl2sql.analysis.TimeSeries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Collects the band and the anomalies for the report. */
final class Findings {
  private static final double MAX_SCORE = 1000;

  private final TimeSeries series;
  private final History history;
  private final Bars bars;
  private final Expectation[] expectations;
  private final double[] expected;
  private final double[] lower;
  private final double[] upper;
  private final List<Anomaly> anomalies = new ArrayList<>();

  Findings(TimeSeries series, History history, Bars bars) {
    this.series = series;
    this.history = history;
    this.bars = bars;
    expectations = new Expectation[series.size()];
    Arrays.fill(expectations, Expectation.UNKNOWN);
    expected = new double[series.size()];
    Arrays.fill(expected, Double.NaN);
    lower = expected.clone();
    upper = expected.clone();
  }

  void expect(int step, Expectation expectation) {
    expectations[step] = expectation;
    expected[step] = valueAt(step, 0);
    lower[step] = valueAt(step, bars.edge(-1, 1));
    upper[step] = valueAt(step, bars.edge(1, 1));
  }

  double expected(int step) {
    return expected[step];
  }

  /** The standard deviation of a step, in the series' own unit. */
  double deviation(int step) {
    return valueAt(step, 1) - expected[step];
  }

  private double valueAt(int step, double surprise) {
    double value = expectations[step].valueAt(surprise);
    return history.isNonNegativeBefore(step) ? Math.max(0, value) : value;
  }

  void add(Kind kind, int start, int end, int detected, double score, boolean ongoing) {
    Anomaly last = anomalies.isEmpty() ? null : anomalies.get(anomalies.size() - 1);
    // Values that leap up and down are one disturbance.
    if (last != null
        && start - last.endIndex() <= 2
        && isBrief(kind, start, end)
        && (last.kind() == Kind.UNUSUAL_PATTERN
            || (last.kind() != kind && isBrief(last.kind(), last.startIndex(), last.endIndex())))) {
      anomalies.remove(anomalies.size() - 1);
      append(
          Kind.UNUSUAL_PATTERN,
          last.startIndex(),
          end,
          last.detectedIndex(),
          Math.max(score, last.score()),
          ongoing);
    } else {
      append(kind, start, end, detected, score, ongoing);
    }
  }

  private static boolean isBrief(Kind kind, int start, int end) {
    return (kind == Kind.SPIKE || kind == Kind.DIP) && end - start < 2;
  }

  private void append(Kind kind, int start, int end, int detected, double score, boolean ongoing) {
    int[] steps = IntStream.rangeClosed(start, end).filter(history::isKnown).toArray();
    anomalies.add(
        Anomaly.builder(series, kind, start, end)
            .detectedIndex(detected)
            .actual(mean(steps, history::value))
            .expected(
                mean(steps, step -> expected[step]),
                mean(steps, step -> valueAt(step, bars.edge(-1, steps.length))),
                mean(steps, step -> valueAt(step, bars.edge(1, steps.length))))
            .score(Math.max(1, Math.min(MAX_SCORE, score)))
            .ongoing(ongoing)
            .build());
  }

  private static double mean(int[] steps, IntToDoubleFunction value) {
    return Arrays.stream(steps).mapToDouble(value).average().orElseThrow();
  }

  AnomalyReport report() {
    return AnomalyReport.of(series, anomalies, expected, lower, upper);
  }
}
