package dev.nl2sql.analysis.internal.anomalies;

/** An alarm whose end is still being sought. */
final class Incident {
  /** The log-likelihood ratio at which the values count as back to normal. */
  private static final double BACK_TO_NORMAL = 4;

  /** Beyond this, an incident that merely weakens would seem to be over. */
  private static final double LARGEST_SHIFT = 6;

  final int start;
  final int detected;
  final int sign;
  private int end;
  private double peak;
  private double sum;
  private int count;
  private double doubt;
  private double doubtedSum;
  private int doubtedCount;

  Incident(int start, int detected, int sign) {
    this.start = start;
    this.detected = detected;
    this.sign = sign;
    this.end = detected;
  }

  /** Takes in each step from the start on; Page's test weighs a return against going on. */
  void observe(int step, double surprise) {
    if (Double.isNaN(surprise)) {
      return;
    }
    doubtedSum += sign * surprise;
    doubtedCount++;
    peak = Math.max(peak, sign * surprise);
    if (step > detected) {
      double shift = Math.max(1, Math.min(LARGEST_SHIFT, sum / Math.max(1, count)));
      doubt = Math.max(0, doubt + shift * (shift / 2 - sign * surprise));
    }
    if (doubt == 0) {
      end = Math.max(end, step);
      sum += doubtedSum;
      count += doubtedCount;
      doubtedSum = 0;
      doubtedCount = 0;
    }
  }

  /** Whether a step is so much worse than all before it that it is another incident. */
  boolean isDwarfedBy(double surprise) {
    return count > 3 && sign * surprise > 3 * peak;
  }

  boolean isOver() {
    // The longer it has lasted, the more chances noise has had to mimic an end.
    return doubt > BACK_TO_NORMAL + 2 * Math.log(Math.max(1, count));
  }

  /** The last step that surely belongs to it. */
  int end() {
    return end;
  }

  /** The known values up to its end. */
  int length() {
    return count;
  }
}
