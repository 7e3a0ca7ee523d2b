package dev.nl2sql.analysis.internal.anomalies;

/** The source of expected values. It reads the {@link History} before a step and no further. */
interface Baseline {
  /** Learns afresh from the steps before this one. */
  void refit(int step);

  /**
   * What is expected at a step. Steps are asked for in order, going back to the window's start
   * after a refit, or to the first step whose standing in the history has changed.
   */
  Expectation at(int step);
}
