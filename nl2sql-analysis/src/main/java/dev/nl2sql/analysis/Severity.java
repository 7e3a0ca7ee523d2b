package dev.nl2sql.analysis;

/** How far a finding lies beyond the least that is reported. It says nothing of what it costs. */
public enum Severity {
  /** Less than one and a half times as far. */
  LOW,
  /** From one and a half to three times as far. */
  MEDIUM,
  /** At least three times as far. */
  HIGH;

  static Severity of(double score) {
    return score >= 3 ? HIGH : score >= 1.5 ? MEDIUM : LOW;
  }
}
