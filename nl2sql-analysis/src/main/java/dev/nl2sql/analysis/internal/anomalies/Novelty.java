package dev.nl2sql.analysis.internal.anomalies;

/**
 * Notices a course that is further from every earlier one than courses have lately been. It needs
 * no model, and so serves series that no forecast explains well. A course is the means of a few
 * stretches of values, one after the other.
 */
final class Novelty {
  private static final int LEAST_HISTORY = 200;
  private static final int MEMORY = 10_000;

  /** The distance to beat halves in about 700 values, so one incident does not hide all others. */
  private static final double FADING = 0.999;

  private static final double BEYOND_RECORD = 1.5;

  private final int width;
  private final int length;
  private final double[] values;
  private final double[] means;
  private final double[] distances;
  private int count;
  private int lastMatch;
  private double record;

  Novelty(int stretches, int width, int capacity) {
    this.width = width;
    length = stretches * width;
    values = new double[capacity];
    means = new double[capacity];
    distances = new double[capacity];
  }

  /** The number of values in the newest stretch. */
  int width() {
    return width;
  }

  /** How far the latest course lies from its nearest precedent. */
  double distance() {
    return distances[count - 1];
  }

  /** Takes the next known value. Returns how new the course that it ends is; above 1 is news. */
  double add(double value, double resolution) {
    int now = count++;
    values[now] = value;
    double sum = 0;
    for (int i = Math.max(0, count - width); i < count; i++) {
      sum += values[i];
    }
    means[now] = sum / width;
    if (now < 2 * length + LEAST_HISTORY / 4) {
      return 0;
    }
    // A course does not compete with those that it overlaps.
    record = Math.max(record * FADING, distances[now - length]);
    distances[now] = distanceToNearest(now);
    // A record among a handful of separate courses means little.
    return now < Math.max(LEAST_HISTORY, 8 * length)
        ? 0
        : distances[now] / (BEYOND_RECORD * Math.max(record, resolution));
  }

  /** Stops at a match too near to matter, which most often follows the last one. */
  private double distanceToNearest(int now) {
    int first = Math.max(length, now - MEMORY);
    int last = now - length;
    double nearest = Double.POSITIVE_INFINITY;
    int other = Math.max(first, Math.min(lastMatch + 1, last));
    for (int tried = first; tried <= last && nearest > record / 2; tried++) {
      double distance = 0;
      for (int back = 0; back < length; back += width) {
        double difference = Math.abs(means[now - back] - means[other - back]);
        distance = difference > distance ? difference : distance;
      }
      if (distance < nearest) {
        nearest = distance;
        lastMatch = other;
      }
      other = other == first ? last : other - 1;
    }
    return nearest;
  }
}
