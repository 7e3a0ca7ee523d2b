package dev.nl2sql.benchmarks.guard;

import java.util.Locale;

/** Counts how often something holds. */
final class Tally {
  private int hits;
  private int total;

  /** Counts one case, and returns whether it was a hit. */
  boolean add(boolean hit) {
    total++;
    hits += hit ? 1 : 0;
    return hit;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "%,d of %,d (%.2f%%)", hits, total, total == 0 ? 0 : 100.0 * hits / total);
  }
}
