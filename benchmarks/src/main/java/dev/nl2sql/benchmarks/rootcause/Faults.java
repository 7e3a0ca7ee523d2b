package dev.nl2sql.benchmarks.rootcause;

import static java.util.stream.Collectors.toMap;

import dev.nl2sql.analysis.Breakdown;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.random.RandomDataGenerator;

/**
 * Seeded tables with planted faults. Leaves have log-normal sizes and a fifth are empty. Each fault
 * cuts its leaves by 25% to 100%, or raises them as much.
 *
 * @param labels the number of labels in each dimension
 * @param noise the standard deviation of every leaf, as a share of its size
 * @param causes the most faults in a table; each has from one to three dimensions
 */
record Faults(Metric metric, List<Integer> labels, double noise, int causes) {
  enum Metric {
    AMOUNT,
    /** An amount whose noise has the tails of Student's t with 3 degrees of freedom. */
    HEAVY_TAILED,
    /** Small whole numbers, with Poisson noise as well. */
    COUNT,
    /** A Poisson count over a denominator, about 5% of it. */
    RATIO
  }

  List<Incident> incidents(int count) {
    RandomDataGenerator random = new RandomDataGenerator(31L * labels.hashCode() + causes);
    return Stream.generate(() -> incident(random)).limit(count).toList();
  }

  private Incident incident(RandomDataGenerator random) {
    List<String> dimensions = IntStream.range(0, labels.size()).mapToObj(i -> "d" + i).toList();
    Map<Map<Integer, String>, Double> faults = faults(random);
    Breakdown.AdditiveBuilder additive = Breakdown.additive(dimensions);
    Breakdown.RatioBuilder ratio = Breakdown.ratio(dimensions);
    Set<Map<String, String>> planted = new HashSet<>();
    int leaves = labels.stream().reduce(1, (a, b) -> a * b);
    for (int leaf = 0; leaf < leaves; leaf++) {
      List<String> row = row(leaf);
      if (leaves > 100 && random.nextInt(5) == 0) {
        continue;
      }
      double size = (metric == Metric.COUNT ? 30 : 1000) * Math.exp(random.nextGaussian());
      double error = metric == Metric.HEAVY_TAILED ? studentT(random) : random.nextGaussian();
      double factor = Math.max(0, 1 + noise * error);
      for (Map.Entry<Map<Integer, String>, Double> fault : faults.entrySet()) {
        Set<Map.Entry<Integer, String>> terms = fault.getKey().entrySet();
        if (terms.stream().allMatch(term -> row.get(term.getKey()).equals(term.getValue()))) {
          factor *= fault.getValue();
          planted.add(
              terms.stream().collect(toMap(t -> dimensions.get(t.getKey()), Map.Entry::getValue)));
        }
      }
      if (metric == Metric.RATIO) {
        double rate = 0.02 + 0.06 * random.nextDouble();
        double base = Math.max(1, poisson(random, size));
        ratio.add(row, poisson(random, base * rate * factor), base, size * rate, size);
      } else {
        additive.add(
            row, metric == Metric.COUNT ? poisson(random, size * factor) : size * factor, size);
      }
    }
    return new Incident(metric == Metric.RATIO ? ratio.build() : additive.build(), planted);
  }

  private Map<Map<Integer, String>, Double> faults(RandomDataGenerator random) {
    Map<Map<Integer, String>, Double> faults = new LinkedHashMap<>();
    int wanted = causes == 0 ? 0 : 1 + random.nextInt(causes);
    while (faults.size() < wanted) {
      Map<Integer, String> fault = new TreeMap<>();
      int depth = 1 + random.nextInt(Math.min(3, labels.size()));
      for (int dimension : random.nextPermutation(labels.size(), depth)) {
        fault.put(dimension, "v" + random.nextInt(labels.get(dimension)));
      }
      if (faults.keySet().stream().noneMatch(other -> nested(fault, other))) {
        double kept = 0.75 * random.nextDouble();
        faults.put(fault, random.nextInt(4) == 0 ? 2 - kept : kept);
      }
    }
    return faults;
  }

  private static boolean nested(Map<Integer, String> one, Map<Integer, String> other) {
    return one.entrySet().containsAll(other.entrySet())
        || other.entrySet().containsAll(one.entrySet());
  }

  private List<String> row(int leaf) {
    List<String> row = new ArrayList<>();
    int rest = leaf;
    for (int count : labels) {
      row.add("v" + rest % count);
      rest /= count;
    }
    return row;
  }

  private static double studentT(RandomDataGenerator random) {
    double squares = DoubleStream.generate(random::nextGaussian).limit(3).map(z -> z * z).sum();
    return random.nextGaussian() / Math.sqrt(squares / 3);
  }

  /** Knuth's product of uniforms for small means, and the normal approximation for large ones. */
  private static double poisson(RandomDataGenerator random, double mean) {
    if (mean > 50) {
      return Math.max(0, Math.rint(mean + Math.sqrt(mean) * random.nextGaussian()));
    }
    int count = 0;
    for (double p = Math.exp(mean) * random.nextDouble(); p > 1; p *= random.nextDouble()) {
      count++;
    }
    return count;
  }
}
