package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.Anomaly;
import dev.nl2sql.analysis.Anomaly.Kind;
import dev.nl2sql.analysis.AnomalyReport;
import dev.nl2sql.analysis.Direction;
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

  /** The largest standard deviation among some steps, in the series' own unit. */
  double deviation(int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToDouble(step -> valueAt(step, 1) - expected[step])
        .max()
        .orElse(0);
  }

  private double valueAt(int step, double surprise) {
    double value = expectations[step].valueAt(surprise);
    return history.isNonNegativeBefore(step) ? Math.max(0, value) : value;
  }

  /**
   * Adds an alarm, or joins it to one that has just ended. Only what was known when an alarm was
   * raised may decide that, or later values would take back an alarm that a user has seen.
   *
   * @param first the step that set the alarm off
   */
  void add(Alarm alarm, int first) {
    Anomaly last = anomalies.isEmpty() ? null : anomalies.get(anomalies.size() - 1);
    boolean up = history.value(first) > expected[first];
    boolean outage = !up && history.value(first) == 0;
    if (last == null || alarm.start() - last.endIndex() > 2 || outage) {
      append(alarm, alarm.kind(), alarm.start(), alarm.raised(), alarm.score());
      return;
    }
    boolean afterLeap =
        (last.kind() == Kind.SPIKE || last.kind() == Kind.DIP)
            && Alarm.isBrief(last.startIndex(), last.endIndex());
    if (afterLeap && (last.direction() == Direction.UP) == up) {
      // The leap was the start of this.
      join(last, alarm, alarm.kind());
    } else if (!afterLeap && last.kind() != Kind.UNUSUAL_PATTERN) {
      append(alarm, alarm.kind(), alarm.start(), alarm.raised(), alarm.score());
    } else if (Alarm.isBrief(alarm.start(), alarm.end())) {
      // Values that leap up and down are one disturbance.
      join(last, alarm, Kind.UNUSUAL_PATTERN);
    } else {
      append(alarm, alarm.kind(), alarm.start(), alarm.lasted(), alarm.score());
    }
  }

  private void join(Anomaly last, Alarm alarm, Kind kind) {
    anomalies.remove(anomalies.size() - 1);
    double score = Math.max(alarm.score(), last.score());
    append(alarm, kind, last.startIndex(), last.detectedIndex(), score);
  }

  private void append(Alarm alarm, Kind kind, int start, int detected, double score) {
    int[] steps = IntStream.rangeClosed(start, alarm.end()).filter(history::isKnown).toArray();
    anomalies.add(
        Anomaly.builder(series, kind, start, alarm.end())
            .detectedIndex(detected)
            .actual(mean(steps, history::value))
            .expected(
                mean(steps, step -> expected[step]),
                mean(steps, step -> valueAt(step, bars.edge(-1, steps.length))),
                mean(steps, step -> valueAt(step, bars.edge(1, steps.length))))
            .score(Math.max(1, Math.min(MAX_SCORE, score)))
            .ongoing(alarm.ongoing())
            .build());
  }

  private static double mean(int[] steps, IntToDoubleFunction value) {
    return Arrays.stream(steps).mapToDouble(value).average().orElseThrow();
  }

  AnomalyReport report() {
    return AnomalyReport.of(series, anomalies, expected, lower, upper);
  }
}
