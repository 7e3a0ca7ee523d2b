package dev.nl2sql.analysis.internal.drilldown;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Weighs leaves by their precision. A deviation's variance has three parts: noise in proportion to
 * the leaf (constant), the noise of counting (1 / size), and noise of a fixed amount (1 / size²).
 * The leaf of median size has weight 1.
 */
final class Noise {
  /** Fewer leaves cannot tell the three parts apart. */
  private static final int MIN_LEAVES = 30;

  private static final int MAX_SAMPLE = 1_000;
  private static final int ROUNDS = 25;

  /** The degrees of freedom of the Student's t that keeps outliers from steering the fit. */
  private static final double TAIL = 4;

  private final double[] sizes;
  private final int[] sample;
  private final double medianSize;

  Noise(double[] sizes) {
    this.sizes = sizes;
    int[] known = IntStream.range(0, sizes.length).filter(leaf -> sizes[leaf] > 0).toArray();
    sample = new int[Math.min(known.length, MAX_SAMPLE)];
    Arrays.setAll(sample, i -> known[(int) ((long) i * known.length / sample.length)]);
    double[] sorted = Arrays.stream(sample).mapToDouble(leaf -> sizes[leaf]).sorted().toArray();
    medianSize = sorted.length == 0 ? 1 : sorted[sorted.length / 2];
  }

  boolean canBeFitted() {
    return sample.length >= MIN_LEAVES;
  }

  /** Halfway between proportional and counting noise, which is never far from either. */
  double[] assumedWeights() {
    return weights(new double[] {1, 1, 0});
  }

  /** Estimates the parts by maximum likelihood, with updates that keep them positive. */
  double[] fittedWeights(double[] residuals) {
    double start = 0;
    for (int leaf : sample) {
      start += residuals[leaf] * residuals[leaf] / sample.length;
    }
    double floor = Fit.LEAST_NOISE * Fit.LEAST_NOISE;
    double[] parts = {start + floor, start + floor, (start + floor) / 100};
    for (int round = 0; round < ROUNDS; round++) {
      double[] seen = new double[parts.length];
      double[] predicted = new double[parts.length];
      for (int leaf : sample) {
        double smallness = smallness(leaf);
        double variance = variance(parts, smallness);
        double square = (residuals[leaf] * residuals[leaf] + floor) / variance;
        double tamed = square * (TAIL + 1) / (TAIL + square);
        double share = 1 / variance;
        for (int part = 0; part < parts.length; part++) {
          seen[part] += share * tamed;
          predicted[part] += share;
          share *= smallness;
        }
      }
      for (int part = 0; part < parts.length; part++) {
        parts[part] *= seen[part] / predicted[part];
      }
    }
    return weights(parts);
  }

  private double[] weights(double[] parts) {
    double[] weights = new double[sizes.length];
    double typical = variance(parts, 1);
    for (int leaf = 0; leaf < weights.length; leaf++) {
      weights[leaf] = sizes[leaf] > 0 ? typical / variance(parts, smallness(leaf)) : 0;
    }
    return weights;
  }

  private double smallness(int leaf) {
    return Math.max(1e-9, Math.min(1e9, medianSize / sizes[leaf]));
  }

  private static double variance(double[] parts, double smallness) {
    return parts[0] + smallness * (parts[1] + smallness * parts[2]);
  }
}
