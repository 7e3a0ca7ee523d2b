package dev.nl2sql.cli;

import dev.nl2sql.ConfigurationException;
import java.math.BigDecimal;
import java.time.Duration;

/** Checks the numbers that options take, with the same words for every option. */
final class Ranges {
  private Ranges() {}

  static <N extends Number> N positive(String option, N value) {
    if (value.longValue() < 1) {
      throw new ConfigurationException(option + " is " + value + "; give 1 or more.");
    }
    return value;
  }

  static int upTo(String option, int value, int most) {
    if (value < 1 || value > most) {
      throw new ConfigurationException(option + " is " + value + "; give from 1 to " + most + ".");
    }
    return value;
  }

  static Duration seconds(String option, BigDecimal value, int most) {
    double seconds = value.doubleValue();
    if (!(seconds >= 0.001 && seconds <= most)) {
      throw new ConfigurationException(
          option + " is out of range; give from 0.001 to " + most + " seconds.");
    }
    return Duration.ofMillis(Math.round(seconds * 1000));
  }
}
