package dev.nl2sql.assistant.internal.workflow.scan;

import dev.nl2sql.assistant.internal.workflow.data.Series;

/** The running sums of some leaves, and how much they scatter by chance. */
final class Tally {
  private final double[] amounts;
  private final double[] weights;
  private double squares;
  private double size;

  Tally(int units) {
    amounts = new double[units + 1];
    weights = new double[units + 1];
  }

  static Tally of(Series leaf, Scan.Mode mode) {
    Tally tally = new Tally(leaf.size());
    for (int i = 0; i < leaf.size(); i++) {
      double amount = mode == Scan.Mode.WEIGHT ? leaf.weight(i) : leaf.amount(i);
      tally.amounts[i + 1] = tally.amounts[i] + amount;
      tally.weights[i + 1] = tally.weights[i] + leaf.weight(i);
    }
    return tally;
  }

  /** Adds the other's leaves, or with a sign of -1 takes them out. */
  Tally add(Tally other, int sign) {
    for (int i = 0; i < amounts.length; i++) {
      amounts[i] += sign * other.amounts[i];
      weights[i] += sign * other.weights[i];
    }
    squares += sign * other.squares;
    size += sign * other.size;
    return this;
  }

  int units() {
    return amounts.length - 1;
  }

  double amount(int from, int to) {
    return amounts[to + 1] - amounts[from];
  }

  double weight(int from, int to) {
    return weights[to + 1] - weights[from];
  }

  /** Records a squared error, and the size of the amount that it was made on. */
  void scatter(double square, double on) {
    squares += square;
    size += on;
  }

  double squares() {
    return Math.max(0, squares);
  }

  double size() {
    return Math.max(0, size);
  }
}
