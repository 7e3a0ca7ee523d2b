package dev.nl2sql.analysis;

/** How readily {@link Anomalies} and {@link Outliers} report something. */
public enum Sensitivity {
  /** Only what is far beyond doubt. */
  LOW,
  /** The default: noise alone is seldom reported. */
  NORMAL,
  /** Fainter findings too, and more that are only noise. */
  HIGH
}
