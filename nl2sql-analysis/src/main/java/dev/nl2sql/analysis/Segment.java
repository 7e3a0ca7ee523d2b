package dev.nl2sql.analysis;

import dev.nl2sql.analysis.internal.drilldown.Effects;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The figures of a part of a {@link Breakdown}. A figure that is undefined, such as a ratio over
 * zero, is {@code NaN}. Immutable.
 */
public sealed class Segment permits Cause {
  private final Map<String, String> where;
  private final Effects.Sum sum;
  private final double share;
  private final @Nullable TimeSeries trend;

  Segment(Map<String, String> where, Effects.Sum sum, double share, @Nullable TimeSeries trend) {
    this.where = Collections.unmodifiableMap(where);
    this.sum = sum;
    this.share = share;
    this.trend = trend;
  }

  Segment(Segment other) {
    this(other.where, other.sum, other.share, other.trend);
  }

  /** The label in each dimension that marks the segment off, in the breakdown's order. */
  public Map<String, String> where() {
    return where;
  }

  /** The segment's own sum, or its own ratio. */
  public double actual() {
    return sum.actual();
  }

  /** The sum or ratio that was expected. */
  public double expected() {
    return sum.expected();
  }

  /** Actual less expected. */
  public double change() {
    return actual() - expected();
  }

  /** The change over the size of the expected value; {@code NaN} if that is zero. */
  public double relativeChange() {
    return Effects.ratio(change(), Math.abs(expected()));
  }

  /**
   * How far the segment moved the whole metric. The contributions of segments that divide the whole
   * add up to its change. For an additive metric this is {@link #change()}.
   */
  public double contribution() {
    return sum.contribution();
  }

  /**
   * The contribution over the whole metric's change: negative against it, above 1 if others offset
   * it, and {@code NaN} if the whole did not change.
   */
  public double share() {
    return share;
  }

  /** The part of the contribution from changed rates; all of it for an additive metric. */
  public double rateEffect() {
    return sum.rate();
  }

  /** The part of the contribution from changed shares of a ratio's denominator. */
  public double mixEffect() {
    return sum.mix();
  }

  /** A ratio's actual denominator; {@code NaN} for an additive metric. */
  public double actualDenominator() {
    return sum.actualDenominator();
  }

  /** A ratio's expected denominator; {@code NaN} for an additive metric. */
  public double expectedDenominator() {
    return sum.expectedDenominator();
  }

  /** The segment's metric over time, ending in the actual value; empty without histories. */
  public Optional<TimeSeries> trend() {
    return Optional.ofNullable(trend);
  }

  @Override
  public String toString() {
    return (where.isEmpty() ? "" : where + ": ") + actual() + " against " + expected();
  }
}
