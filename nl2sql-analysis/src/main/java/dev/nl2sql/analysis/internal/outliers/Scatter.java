package dev.nl2sql.analysis.internal.outliers;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.stat.descriptive.rank.Median;

/** One account of how ordinary peers scatter: a bell curve on an axis, fitted without outliers. */
final class Scatter {
  private static final double MAD_TO_DEVIATION = 1.4826;
  private static final double CORE_DEVIATIONS = 3.5;
  private static final double OUTLIER_SHARE = 0.02;

  private final Axis axis;
  private final double[] values;
  private final double[] places;
  private final double[] widths;
  private final double centre;
  private final double centreVariance;
  private final double scale;
  private final double quantile;

  /**
   * Fits the curve.
   *
   * @param widths each peer's deviation, up to a common scale
   * @param leastScale what the common scale is at least, however alike the peers are
   */
  Scatter(Axis axis, double[] values, double[] widths, double leastScale, double falseAlarmRate) {
    this.axis = axis;
    this.values = values;
    this.widths = widths;
    this.places = Arrays.stream(values).map(axis::place).toArray();
    int[] core = core(places, widths, leastScale);
    double weight = 0;
    double sum = 0;
    for (int i : core) {
      weight += 1 / (widths[i] * widths[i]);
      sum += places[i] / (widths[i] * widths[i]);
    }
    centre = sum / weight;
    centreVariance = 1 / weight;
    double squares = 0;
    for (int i : core) {
      squares += Math.pow((places[i] - centre) / widths[i], 2);
    }
    scale = Math.max(leastScale, Math.sqrt(squares / (core.length - 1)));
    quantile =
        -new TDistribution(core.length - 1)
            .inverseCumulativeProbability(falseAlarmRate / (2 * values.length));
  }

  /** The peers near the median, by a measure that outliers cannot widen. */
  private static int[] core(double[] places, double[] widths, double leastScale) {
    int n = places.length;
    double median = new Median().evaluate(places);
    double[] distances = new double[n];
    Arrays.setAll(distances, i -> Math.abs(places[i] - median) / widths[i]);
    double usual = new Median().evaluate(distances);
    if (usual == 0) {
      // Most peers tie. If many others differ, then differing is ordinary and they set the measure.
      double[] untied = Arrays.stream(distances).filter(distance -> distance > 0).toArray();
      usual = untied.length > Math.max(2, n / 20) ? new Median().evaluate(untied) : 0;
    }
    // The median distance of a few peers is often small by chance.
    double limit = CORE_DEVIATIONS * (1 + 4.0 / n) * Math.max(leastScale, MAD_TO_DEVIATION * usual);
    return IntStream.range(0, n).filter(i -> distances[i] <= limit).toArray();
  }

  /** How well this explains the peers, where an outlier may lie anywhere within the span. */
  double logLikelihood(double span) {
    double outlier = Math.log(OUTLIER_SHARE / span);
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      double deviation = scale * widths[i];
      double z = (places[i] - centre) / deviation;
      double peak = axis.stretch(values[i]) / (deviation * Math.sqrt(2 * Math.PI));
      sum += Math.max(outlier, Math.log(peak) - z * z / 2);
    }
    return sum;
  }

  double typical() {
    return axis.valueAt(centre);
  }

  double lower(int peer) {
    return axis.valueAt(centre - reach(peer));
  }

  double upper(int peer) {
    return axis.valueAt(centre + reach(peer));
  }

  private double reach(int peer) {
    return quantile * scale * Math.sqrt(widths[peer] * widths[peer] + centreVariance);
  }
}
