package dev.nl2sql.analysis;

import dev.nl2sql.analysis.AnalysisException.Reason;
import java.util.function.Supplier;

/** The one limit on the size of a value. Sums and squares of values within it cannot overflow. */
final class Magnitude {
  private static final double MAX = 1e100;

  private Magnitude() {}

  /** Refuses a value that is infinite or beyond the limit. {@code NaN} passes. */
  static void check(double value, Supplier<String> what) {
    if (Double.isInfinite(value)) {
      throw new AnalysisException(Reason.INVALID_INPUT, what.get() + " is infinite.");
    }
    if (Math.abs(value) > MAX) {
      throw new AnalysisException(
          Reason.TOO_LARGE,
          what.get() + " is " + value + ", which is beyond the limit of " + MAX + ".");
    }
  }
}
