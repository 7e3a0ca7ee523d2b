package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.internal.anomalies.Trend.Pace;
import java.util.Arrays;
import java.util.List;

/** Season, pace of the trend and size of the noise, fitted to a window on one scale. */
final class Model {
  /** From a straight line to a random walk. */
  private static final List<Pace> PACES =
      List.of(
          new Pace(0.001, 1e-7),
          new Pace(0.005, 5e-5),
          new Pace(0.02, 3e-3),
          new Pace(0.05, 1e-7),
          new Pace(0.5, 1e-7),
          new Pace(8, 1e-7));

  /** A quicker pace hides sustained changes, so it must be clearly more likely. */
  private static final double CLEARLY = 1.5;

  private final Transform transform;
  private final Season season;
  private final Trend start;
  private final double roughness;
  private Pace pace = PACES.get(0);
  private double noise;
  private double cost = Double.POSITIVE_INFINITY;

  /**
   * Fits the window that starts at step {@code from}.
   *
   * @param values NaN where they are not to be learnt from
   * @param settled how many of them pace and noise are judged by; the rest may be the start of an
   *     incident that has not shown yet
   */
  Model(
      Transform transform, double[] values, int from, int settled, History history, Rhythm rhythm) {
    this.transform = transform;
    double[] places = Arrays.stream(values).map(transform::apply).toArray();
    season = new Season(places, from, rhythm);
    Arrays.setAll(places, i -> places[i] - season.at(i));
    double[] known = Arrays.stream(places).filter(place -> !Double.isNaN(place)).toArray();
    double[] changes = new double[Math.max(0, known.length - 1)];
    Arrays.setAll(changes, i -> known[i + 1] - known[i]);
    roughness = Math.max(1e-100, Robust.deviation(changes, changes.length));
    start = Trend.startingNear(Robust.median(known, Math.min(5, known.length)));
    for (Pace candidate : PACES) {
      consider(candidate, places, from, settled, history);
    }
    for (int i = 0; i < settled; i++) {
      cost -= Double.isNaN(values[i]) ? 0 : Math.log(transform.slope(values[i]));
    }
  }

  private void consider(Pace candidate, double[] places, int from, int settled, History history) {
    double[] errors = new double[settled];
    double guess = noiseGuess(candidate);
    double widening = 0;
    double product = 1;
    int count = 0;
    Trend trend = start;
    for (int i = 0; i < settled; i++) {
      trend = history.startsLevel(from + i) ? trend.unsettled() : trend;
      errors[i] = (places[i] - trend.level()) / Math.sqrt(trend.variance());
      if (!Double.isNaN(errors[i])) {
        count++;
        product *= trend.variance();
        if (product > 1e100) {
          widening += Math.log(product);
          product = 1;
        }
      }
      trend = trend.after(places[i], guess, candidate);
    }
    double deviation = Math.max(1e-100, Robust.deviation(errors, settled));
    double candidateCost = count * Math.log(deviation) + (widening + Math.log(product)) / 2;
    if (candidateCost < cost - CLEARLY) {
      cost = candidateCost;
      pace = candidate;
      // As Student's t is wider than the normal curve, far out in its tail.
      noise = deviation * (1 + 5.0 / Math.max(1, count));
    }
  }

  private double noiseGuess(Pace candidate) {
    return roughness / Math.sqrt(2 + candidate.level());
  }

  Transform transform() {
    return transform;
  }

  /** The negative log-likelihood, comparable between scales. */
  double cost() {
    return cost;
  }

  Trend start() {
    return start;
  }

  Trend after(Trend trend, int index, double value) {
    return trend.after(transform.apply(value) - season.at(index), noiseGuess(pace), pace);
  }

  double centre(Trend trend, int index) {
    return trend.level() + season.at(index);
  }

  double deviation(Trend trend) {
    return noise * Math.sqrt(trend.variance());
  }
}
