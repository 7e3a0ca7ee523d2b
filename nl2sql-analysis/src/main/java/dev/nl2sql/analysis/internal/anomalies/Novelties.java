package dev.nl2sql.analysis.internal.anomalies;

import java.util.List;

/** Watches for new values, new shapes and new lasting levels. */
final class Novelties {
  /**
   * How new the course at a step is, how far it lies from its nearest precedent, and how many steps
   * the news is about.
   */
  record News(double score, double distance, int steps) {}

  private final History history;
  private final List<Novelty> watches;
  private int next;
  private News latest = new News(0, 0, 1);

  Novelties(History history) {
    this.history = history;
    int size = history.size();
    watches = List.of(new Novelty(1, 1, size), new Novelty(3, 16, size), new Novelty(1, 48, size));
  }

  /** The greatest news at a step; steps are asked for in order, and may be skipped. */
  News at(int step) {
    for (; next <= step; next++) {
      latest = new News(0, 0, 1);
      double value = history.value(next);
      double least = Expectation.leastDeviation(value, history.isWholeBefore(next));
      for (Novelty watch : watches) {
        double score =
            history.isKnown(next) ? watch.add(value, 2 * least / Math.sqrt(watch.width())) : 0;
        latest = score > latest.score() ? new News(score, watch.distance(), watch.width()) : latest;
      }
    }
    return latest;
  }
}
