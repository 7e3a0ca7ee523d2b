package dev.nl2sql.assistant.chart;

/** The ways to show a result. Releases may add more. */
public enum ChartType {
  /** The values of a single row, in large type. */
  FIGURE,
  /** Measures over time or another ordered axis. */
  LINE,
  /** Measures by category, or over a few periods. */
  BAR,
  /** The parts of a whole. */
  PIE,
  /** One measure by two dimensions. */
  HEAT_MAP,
  /** One measure against another. */
  SCATTER,
  /** The rows themselves, which always fits. */
  TABLE
}
