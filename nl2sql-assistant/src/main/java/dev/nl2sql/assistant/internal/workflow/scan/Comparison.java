package dev.nl2sql.assistant.internal.workflow.scan;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A value beside what the values before it lead one to expect.
 *
 * @param spread the usual distance of a value from what was expected of it
 * @param trials the earlier values from which that is known
 */
public record Comparison(double actual, double expected, double spread, int trials) {
  /** The fewest earlier values from which anything can be called unusual. */
  public static final int MIN_HISTORY = 6;

  /** Compares the first of some values, which run back in time; empty if too few are known. */
  public static Optional<Comparison> of(double[] history) {
    double[] past = Arrays.stream(history).skip(1).filter(Double::isFinite).toArray();
    if (past.length < MIN_HISTORY || !Double.isFinite(history[0])) {
      return Optional.empty();
    }
    // A short memory follows a trend, and a long one evens out noise.
    return IntStream.of(3, 5, 9)
        .filter(memory -> memory == 3 || past.length >= 2 * memory + 2)
        .mapToObj(memory -> remembering(memory, history[0], past))
        .min(Comparator.comparingDouble(Comparison::spread));
  }

  /**
   * As {@link #of}, for too short a history, with chance measured in the changes of single days.
   *
   * @param scale a period's variance over that of a day, were the days independent
   */
  public static Optional<Comparison> ofFew(double[] history, double[] dailyChanges, double scale) {
    double[] past = Arrays.stream(history).skip(1).filter(Double::isFinite).toArray();
    if (past.length < 2 || dailyChanges.length < 5 || !Double.isFinite(history[0])) {
      return Optional.empty();
    }
    double[] squares = Arrays.stream(dailyChanges).map(change -> change * change).toArray();
    double ofPeriods =
        IntStream.range(1, past.length)
            .mapToDouble(i -> Math.pow(past[i] - past[i - 1], 2))
            .min()
            .orElse(0);
    double expected = typical(past);
    double spread = Math.sqrt(Math.max(cappedMean(squares, 0) * scale, ofPeriods));
    return Optional.of(
        new Comparison(
            history[0],
            expected,
            Math.max(leastSpread(expected), spread),
            Math.min(20, squares.length)));
  }

  private static double leastSpread(double expected) {
    return Math.max(1e-9, 0.002 * Math.abs(expected));
  }

  private static Comparison remembering(int memory, double actual, double[] past) {
    double expected = typical(Arrays.copyOf(past, memory));
    double[] errors = new double[past.length - 2];
    for (int i = 0; i < errors.length; i++) {
      double then = typical(Arrays.copyOfRange(past, i + 1, Math.min(past.length, i + 1 + memory)));
      double growth = expected > 0 && then > expected / 20 ? Math.sqrt(expected / then) : 1;
      errors[i] = (past[i] - then) * growth;
    }
    double drift = median(errors);
    // Only a drift that nearly every value shows is a trend.
    double[] sizes = Arrays.stream(errors).map(error -> Math.abs(error - drift)).toArray();
    double trend = Math.abs(drift) > 1.5 * median(sizes) ? drift : 0;
    double variance =
        cappedMean(Arrays.stream(errors).map(error -> Math.pow(error - trend, 2)).toArray(), 0);

    return new Comparison(
        actual,
        expected + trend,
        Math.max(leastSpread(expected), Math.sqrt(variance)),
        errors.length);
  }

  /** The mean of a few values, without any that an earlier incident took far from the others. */
  public static double typical(double[] values) {
    double middle = median(values);
    double[] distances = Arrays.stream(values).map(value -> Math.abs(value - middle)).toArray();
    double reach = Math.max(5 * median(distances), 0.1 * Math.abs(middle));
    return Arrays.stream(values)
        .filter(value -> Math.abs(value - middle) <= reach)
        .average()
        .orElse(middle);
  }

  /** The mean of squares, of which none counts for more than about three deviations. */
  static double cappedMean(double[] squares, double leastCap) {
    double[] sorted = squares.clone();
    Arrays.sort(sorted);
    double upperQuartile = sorted[sorted.length * 3 / 4];
    double cap = upperQuartile == 0 ? Double.MAX_VALUE : Math.max(leastCap, 7 * upperQuartile);
    return Arrays.stream(squares).map(square -> Math.min(square, cap)).average().orElse(0);
  }

  static double median(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
  }

  /** What a squared distance is worth when the spread is known from only so many trials. */
  static double discounted(double square, double trials) {
    return (trials - 0.5) * Math.log1p(square / trials);
  }

  /** Returns it with an expected value from a better source. */
  public Comparison expecting(double other) {
    return new Comparison(actual, other, spread, trials);
  }

  public double gap() {
    return actual - expected;
  }

  /** The gap in standard deviations of a normal distribution, with its sign. */
  public double score() {
    return Math.signum(gap()) * Math.sqrt(discounted(Math.pow(gap() / spread, 2), trials));
  }
}
