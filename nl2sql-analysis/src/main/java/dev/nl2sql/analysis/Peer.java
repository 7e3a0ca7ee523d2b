package dev.nl2sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.analysis.AnalysisException.Reason;
import java.util.OptionalDouble;

/** A shop, product or other entity with the figure that {@link Outliers} compares. Immutable. */
public final class Peer {
  private final String name;
  private final double amount;
  private final OptionalDouble denominator;

  private Peer(String name, double amount, OptionalDouble denominator) {
    this.name = requireNonNull(name, "name");
    Magnitude.check(amount, () -> "The figure of '" + name + "'");
    Magnitude.check(denominator.orElse(1), () -> "The denominator of '" + name + "'");
    if (denominator.orElse(1) < 0) {
      throw new AnalysisException(
          Reason.INVALID_INPUT, "The denominator of '" + name + "' is negative.");
    }
    this.amount = amount;
    this.denominator = denominator;
    Magnitude.check(value(), () -> "The ratio of '" + name + "'");
  }

  /**
   * A peer with a plain figure, such as revenue. NaN means that it is missing.
   *
   * @throws AnalysisException if the value is beyond ±1e100
   */
  public static Peer of(String name, double value) {
    return new Peer(name, value, OptionalDouble.empty());
  }

  /**
   * A peer with a ratio, such as returns over orders. The smaller the denominator, the further the
   * ratio may stray by chance. With a denominator of zero the ratio is missing.
   *
   * @throws AnalysisException if a part or the ratio is beyond ±1e100, or the denominator is
   *     negative
   */
  public static Peer ofRatio(String name, double numerator, double denominator) {
    return new Peer(name, numerator, OptionalDouble.of(denominator));
  }

  /** The name, which no other peer in a comparison may have. */
  public String name() {
    return name;
  }

  /** The figure or the ratio; NaN if it is missing. */
  public double value() {
    double divisor = denominator.orElse(1);
    return divisor == 0 ? Double.NaN : amount / divisor;
  }

  /** The denominator, if the figure is a ratio. */
  public OptionalDouble denominator() {
    return denominator;
  }

  double amount() {
    return amount;
  }

  @Override
  public String toString() {
    return name + "=" + value();
  }
}
