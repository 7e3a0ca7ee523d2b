package dev.nl2sql.cli.option;

import dev.nl2sql.ConfigurationException;
import java.math.BigDecimal;
import java.time.Duration;

/** Checks the numbers that options take, with the same words for every option. */
public final class Ranges {
  private Ranges() {}

  /** Returns a number that is 1 or more. */
  public static <N extends Number> N positive(String option, N value) {
    if (value.longValue() < 1) {
      throw new ConfigurationException(option + " is " + value + "; give 1 or more.");
    }
    return value;
  }

  /** Returns a number that lies between two others, or is one of them. */
  public static int within(String option, int value, int least, int most) {
    if (value < least || value > most) {
      throw new ConfigurationException(
          option + " is " + value + "; give from " + least + " to " + most + ".");
    }
    return value;
  }

  /** Returns a time of at least a millisecond, and at most {@code most} seconds. */
  public static Duration seconds(String option, BigDecimal value, int most) {
    double seconds = value.doubleValue();
    if (!(seconds >= 0.001 && seconds <= most)) {
      throw new ConfigurationException(
          option + " is out of range; give from 0.001 to " + most + " seconds.");
    }
    return Duration.ofMillis(Math.round(seconds * 1000));
  }
}
