package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.Anomaly.Kind;

/**
 * A finding, before it is joined to its neighbour.
 *
 * @param raised the latest step that had been read when it was raised
 * @param lasted the latest step that had been read when it ceased to be brief, if it did
 */
record Alarm(Kind kind, int start, int end, int raised, int lasted, double score, boolean ongoing) {
  /** Whether a run from one step to another is too short to be more than a leap. */
  static boolean isBrief(int start, int end) {
    return end - start < 2;
  }
}
