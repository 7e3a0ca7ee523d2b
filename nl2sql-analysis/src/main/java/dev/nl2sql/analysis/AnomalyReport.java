package dev.nl2sql.analysis;

import dev.nl2sql.analysis.AnalysisException.Reason;
import java.util.List;
import java.util.stream.Stream;

/**
 * The anomalies of a series, and what was expected at each of its steps. The arrays line up with
 * the series, and hold {@code NaN} for the first steps, which are only learnt from. Immutable.
 */
public final class AnomalyReport {
  private final TimeSeries series;
  private final List<Anomaly> anomalies;
  private final double[] expected;
  private final double[] lower;
  private final double[] upper;

  private AnomalyReport(
      TimeSeries series,
      List<Anomaly> anomalies,
      double[] expected,
      double[] lower,
      double[] upper) {
    if (expected.length != series.size()
        || lower.length != series.size()
        || upper.length != series.size()) {
      throw new AnalysisException(
          Reason.MISMATCHED, "Each step of the series needs an expected value and a band.");
    }
    this.series = series;
    this.anomalies = List.copyOf(anomalies);
    this.expected = expected.clone();
    this.lower = lower.clone();
    this.upper = upper.clone();
  }

  /** A report of the given parts, as for a test. */
  public static AnomalyReport of(
      TimeSeries series,
      List<Anomaly> anomalies,
      double[] expected,
      double[] lower,
      double[] upper) {
    return new AnomalyReport(series, anomalies, expected, lower, upper);
  }

  /** The series that was searched. */
  public TimeSeries series() {
    return series;
  }

  /** The anomalies, oldest first. They do not overlap. */
  public List<Anomaly> anomalies() {
    return anomalies;
  }

  /** A copy of the expected values. Within an anomaly, they are those had it not happened. */
  public double[] expected() {
    return expected.clone();
  }

  /**
   * A copy of the band's lower edge, below which a single value is an anomaly, unless it recurs
   * with the calendar or closely follows another anomaly.
   */
  public double[] lower() {
    return lower.clone();
  }

  /** A copy of the band's upper edge, which means the same as the {@linkplain #lower lower} one. */
  public double[] upper() {
    return upper.clone();
  }

  /** What a reader should know, starting with the series' own notes. */
  public List<Note> notes() {
    int unchecked = 0;
    while (unchecked < expected.length && Double.isNaN(expected[unchecked])) {
      unchecked++;
    }
    if (unchecked == 0) {
      return series.notes();
    }
    Note note = Notes.uncheckedSteps(unchecked);
    return Stream.concat(series.notes().stream(), Stream.of(note)).toList();
  }

  @Override
  public String toString() {
    return "Anomalies in " + series + ": " + anomalies;
  }
}
