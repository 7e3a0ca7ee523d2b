package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

import java.time.LocalDateTime;
import java.util.Objects;

/**
 * One incident in a time series, however many steps it lasts. Its values are means over its known
 * steps. The methods that give times throw {@link IllegalStateException} if the series has none.
 * Immutable.
 */
public final class Anomaly {
  /** What happened. More kinds may be added. */
  public enum Kind {
    /** Values above the expected ones, for one step or several. */
    SPIKE,
    /** Values below the expected ones, for one step or several. */
    DIP,
    /** Nothing but zeros where more was expected, as when a load has failed. */
    DROP_TO_ZERO,
    /** A change that lasted. It ends where the new level became the expected one. */
    LEVEL_SHIFT,
    /** A course unlike any before it, though each value may lie within its range. */
    UNUSUAL_PATTERN
  }

  private final TimeSeries series;
  private final Kind kind;
  private final int startIndex;
  private final int endIndex;
  private final int detectedIndex;
  private final double actual;
  private final double expected;
  private final double lower;
  private final double upper;
  private final double score;
  private final boolean ongoing;

  private Anomaly(Builder builder) {
    series = builder.series;
    kind = builder.kind;
    startIndex = builder.startIndex;
    endIndex = builder.endIndex;
    detectedIndex = builder.detectedIndex;
    actual = builder.actual;
    expected = builder.expected;
    lower = builder.lower;
    upper = builder.upper;
    score = builder.score;
    ongoing = builder.ongoing;
  }

  /** Starts an anomaly from one index of a series to another, both included, as for a test. */
  public static Builder builder(TimeSeries series, Kind kind, int startIndex, int endIndex) {
    return new Builder(series, kind, startIndex, endIndex);
  }

  /** What happened. */
  public Kind kind() {
    return kind;
  }

  /** The time of the first step. */
  public LocalDateTime start() {
    return series.time(startIndex);
  }

  /** The time of the last step. */
  public LocalDateTime end() {
    return series.time(endIndex);
  }

  /**
   * The time of the step that raised the alarm; a faint change takes several steps to show. No
   * later value had a part in it.
   */
  public LocalDateTime detectedAt() {
    return series.time(detectedIndex);
  }

  /** The index of the first step in the series. */
  public int startIndex() {
    return startIndex;
  }

  /** The index of the last step, which belongs to the anomaly. */
  public int endIndex() {
    return endIndex;
  }

  /** The index of the step that {@linkplain #detectedAt raised the alarm}. */
  public int detectedIndex() {
    return detectedIndex;
  }

  /** The mean of the actual values. */
  public double actual() {
    return actual;
  }

  /** The mean of the values that were expected had it not happened. */
  public double expected() {
    return expected;
  }

  /** The least ordinary mean of this many steps, which is nearer than the band of one step. */
  public double lower() {
    return lower;
  }

  /** The greatest ordinary mean of this many steps. */
  public double upper() {
    return upper;
  }

  /** Whether the actual mean is below or above the expected one. */
  public Direction direction() {
    return actual < expected ? Direction.DOWN : Direction.UP;
  }

  /** The strength of the evidence, from 1, the least that is reported, to 1,000. */
  public double score() {
    return score;
  }

  /** The {@link #score} as a grade. It says how clear the incident is, not what it costs. */
  public Severity severity() {
    return Severity.of(score);
  }

  /** Whether the series ends before the values are back, or are taken as the new level. */
  public boolean isOngoing() {
    return ongoing;
  }

  @Override
  public String toString() {
    return kind
        + (series.hasTimes()
            ? " from " + start() + " to " + end()
            : " from index " + startIndex + " to " + endIndex)
        + ": "
        + actual
        + ", expected "
        + expected;
  }

  /** Makes an anomaly. Not thread-safe. */
  public static final class Builder {
    private final TimeSeries series;
    private final Kind kind;
    private final int startIndex;
    private final int endIndex;
    private int detectedIndex;
    private double actual;
    private double expected = Double.NaN;
    private double lower = Double.NaN;
    private double upper = Double.NaN;
    private double score = 1;
    private boolean ongoing;

    private Builder(TimeSeries series, Kind kind, int startIndex, int endIndex) {
      Objects.checkFromToIndex(startIndex, endIndex, series.size() - 1);
      this.series = series;
      this.kind = requireNonNull(kind, "kind");
      this.startIndex = startIndex;
      this.endIndex = endIndex;
      this.detectedIndex = startIndex;
      this.actual = series.value(startIndex);
    }

    /** The first step by default. */
    public Builder detectedIndex(int index) {
      this.detectedIndex = Objects.checkIndex(index, series.size());
      return this;
    }

    /** The first step's value by default. */
    public Builder actual(double actual) {
      this.actual = actual;
      return this;
    }

    /** The expected mean and its ordinary range; all {@code NaN} by default. */
    public Builder expected(double expected, double lower, double upper) {
      this.expected = expected;
      this.lower = lower;
      this.upper = upper;
      return this;
    }

    /** 1 by default. */
    public Builder score(double score) {
      this.score = score;
      return this;
    }

    /** False by default. */
    public Builder ongoing(boolean ongoing) {
      this.ongoing = ongoing;
      return this;
    }

    /** Makes the anomaly. */
    public Anomaly build() {
      return new Anomaly(this);
    }
  }
}
