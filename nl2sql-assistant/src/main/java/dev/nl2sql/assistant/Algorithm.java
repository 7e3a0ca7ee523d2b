package dev.nl2sql.assistant;

/**
 * What an algorithm step does with the metric, period and segment that it is given. Each lists the
 * values that later steps may name. Releases may add more.
 */
public enum Algorithm {
  /**
   * Compares the period with the one before and with a forecast: {@code found}, {@code judged},
   * {@code actual}, {@code previous}, {@code expected}, {@code deviations}.
   */
  BASELINE,
  /**
   * Finds the segments that moved apart from the rest, and passes on the first with its days:
   * {@code found}, {@code causes}, {@code segment}, {@code actual}, {@code expected}, {@code
   * share}.
   */
  DRILL_DOWN,
  /**
   * Finds when a change began and ended, and passes those days on: {@code found}, {@code start},
   * {@code end}, {@code ongoing}.
   */
  ONSET,
  /**
   * Splits the change among the metric's components, and drills into the one that moved: {@code
   * found}, {@code component}.
   */
  COMPONENTS,
  /**
   * Finds the step of a declared funnel that changed, and drills into it: {@code found}, {@code
   * step}, {@code actual}, {@code expected}.
   */
  FUNNEL,
  /**
   * Finds the one entity that is responsible, and passes it on: {@code found}, {@code entity},
   * {@code share}.
   */
  ENTITY,
  /** Sums up the algorithms before it, and says what to do next: {@code found}. */
  CONCLUSION,
  /**
   * Finds anomalies in the metric, or else in all, and passes on the strongest one's metric and
   * days: {@code found}, {@code count}, {@code metrics}.
   */
  ANOMALIES,
  /** Forecasts the period: {@code expected}, {@code lower}, {@code upper}. */
  FORECAST,
  /**
   * Finds the metrics that move with this one: {@code found}, {@code count}, {@code metric}, {@code
   * coefficient}, {@code lag}.
   */
  CORRELATION
}
