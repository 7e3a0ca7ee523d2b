package dev.nl2sql.cli.sample;

import java.util.List;
import java.util.Random;

/** Chance that depends only on its keys, so that one part of the data never disturbs another. */
final class Dice {
  // Unlike the newer generators, Random has its sequence fixed by its specification.
  private final Random random;

  Dice(long... keys) {
    long state = 0;
    for (long key : keys) {
      state = (state + key + 1) * 0x9E3779B97F4A7C15L;
      state ^= state >>> 29;
    }
    random = new Random(state);
  }

  boolean chance(double probability) {
    return random.nextDouble() < probability;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  <T> T oneOf(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** A count that scatters around its mean as independent arrivals do. */
  int around(double mean) {
    return (int) Math.max(0, Math.round(mean + Math.sqrt(mean) * random.nextGaussian()));
  }

  int successes(int trials, double probability) {
    int count = 0;
    for (int i = 0; i < trials; i++) {
      count += chance(probability) ? 1 : 0;
    }
    return count;
  }

  /** An index, chosen in proportion to the weights. */
  int weighted(double[] weights) {
    double total = 0;
    for (double weight : weights) {
      total += weight;
    }
    double left = random.nextDouble() * total;
    for (int i = 0; i < weights.length - 1; i++) {
      left -= weights[i];
      if (left < 0) {
        return i;
      }
    }
    return weights.length - 1;
  }
}
