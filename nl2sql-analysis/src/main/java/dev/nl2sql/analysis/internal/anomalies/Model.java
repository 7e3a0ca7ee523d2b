package dev.nl2sql.analysis.internal.anomalies;

import dev.nl2sql.analysis.internal.Robust;
import dev.nl2sql.analysis.internal.anomalies.Trend.Pace;
import java.util.Arrays;
import java.util.List;

/** Season, pace of the trend and size of the noise, fitted to a window on one scale. */
final class Model {

  /** A quicker pace hides sustained changes, so it must be clearly more likely. */
  private static final double CLEARLY = 2;

  private static final double YEARLY_SHARE = 0.07;
  private static final double SWING_WITH_NO_LEVEL = 6;

  private final Transform transform;
  private final Season season;
  private final double firstLevel;
  private final double stepsPerDay;
  private final double roughness;
  private Pace pace = new Pace(0, 0, 0);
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
    double[] level = history.shiftsWithin(from, places.length, transform);
    Arrays.setAll(level, i -> places[i] - level[i]);
    season = new Season(level, from, rhythm);
    Arrays.setAll(places, i -> places[i] - season.at(i));
    double[] known = Arrays.stream(places).filter(place -> !Double.isNaN(place)).toArray();
    double[] changes = new double[Math.max(0, known.length - 1)];
    Arrays.setAll(changes, i -> known[i + 1] - known[i]);
    roughness = Math.max(1e-100, Robust.deviation(changes, changes.length));
    firstLevel = Robust.median(known, Math.min(5, known.length));
    stepsPerDay = rhythm.stepsPerDay();
    for (Pace candidate : paces(rhythm, rhythm.showsYear() ? swing(values) : 0)) {
      consider(candidate, places, from, settled, history);
    }
    for (int i = 0; i < settled; i++) {
      cost -= Double.isNaN(values[i]) ? 0 : Math.log(transform.slope(values[i]));
    }
  }

  /**
   * A year moves a figure by a share of its level, which is many times the noise if that is low.
   */
  private double swing(double[] values) {
    double[] known = Arrays.stream(values).filter(value -> !Double.isNaN(value)).toArray();
    if (Arrays.stream(known).anyMatch(value -> value < 0)) {
      return SWING_WITH_NO_LEVEL;
    }
    double level = Robust.median(known, known.length);
    double size = YEARLY_SHARE * level * transform.slope(level) / (roughness / Math.sqrt(2));
    return Math.max(0.5, Math.min(100, size * size));
  }

  /** From a steady trend to a random walk. Weeks and months of data may bend with the year. */
  private static List<Pace> paces(Rhythm rhythm, double swing) {
    double bend = 1e-7 / Math.pow(Math.max(1, rhythm.stepsPerDay()), 2);
    return List.of(
        new Pace(0.004, bend, swing),
        new Pace(0.005, 1e-4, 4 * swing),
        new Pace(0.05, bend, swing),
        new Pace(0.02, 5e-3, swing),
        new Pace(0.5, bend, 0),
        new Pace(8, bend, 0));
  }

  private void consider(Pace candidate, double[] places, int from, int settled, History history) {
    double[] errors = new double[settled];
    double guess = noiseGuess(candidate);
    double widening = 0;
    double product = 1;
    int count = 0;
    Trend trend = new Trend(firstLevel, candidate, stepsPerDay);
    for (int i = 0; i < settled; i++) {
      if (history.startsLevel(from + i)) {
        trend.forgetLevel();
      }
      errors[i] = (places[i] - trend.expected()) / Math.sqrt(trend.variance());
      if (!Double.isNaN(errors[i])) {
        count++;
        product *= trend.variance();
        if (product > 1e100) {
          widening += Math.log(product);
          product = 1;
        }
      }
      trend.advance(places[i], guess);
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
    return new Trend(firstLevel, pace, stepsPerDay);
  }

  void advance(Trend trend, int index, double value) {
    trend.advance(transform.apply(value) - season.at(index), noiseGuess(pace));
  }

  double centre(Trend trend, int index) {
    return trend.expected() + season.at(index);
  }

  double deviation(Trend trend) {
    return noise * Math.sqrt(trend.variance());
  }
}
