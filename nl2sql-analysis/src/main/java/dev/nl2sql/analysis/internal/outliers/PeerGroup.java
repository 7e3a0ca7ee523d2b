package dev.nl2sql.analysis.internal.outliers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.stat.descriptive.rank.Median;

/**
 * The expected range of each peer. Several accounts of the scatter are fitted, and a peer is an
 * outlier only if it is one in every account that explains the group nearly as well as the best.
 */
public final class PeerGroup {
  private static final double NEARLY_AS_LIKELY = 1.5;

  /** Peers that all agree still leave room for this share of their figure. */
  private static final double LEAST_RELATIVE_SCALE = 0.001;

  /** The variance between peers, as multiples of the sampling variance of a middling peer. */
  private static final double[] TRUE_DIFFERENCES = {0, 0.1, 0.3, 1, 3, 10, 100};

  private final double[] values;
  private final double[] rounding;
  private final List<Scatter> accounts;
  private final double typical;
  private final double floor;
  private final double ceiling;

  private PeerGroup(double[] values, double[] rounding, List<Scatter> fits, double ceiling) {
    this.values = values;
    this.rounding = rounding;
    this.ceiling = ceiling;
    this.floor = StatUtils.min(values) < 0 ? Double.NEGATIVE_INFINITY : 0;
    double span = Math.max(StatUtils.max(values) - StatUtils.min(values), Double.MIN_NORMAL);
    double[] likelihoods = fits.stream().mapToDouble(fit -> fit.logLikelihood(span)).toArray();
    double best = StatUtils.max(likelihoods);
    this.accounts =
        IntStream.range(0, fits.size())
            .filter(i -> likelihoods[i] >= best - NEARLY_AS_LIKELY)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -likelihoods[i]))
            .map(fits::get)
            .toList();
    this.typical = Math.max(floor, accounts.get(0).typical());
  }

  /** Compares plain figures. */
  public static PeerGroup ofValues(double[] values, double falseAlarmRate) {
    double[] ones = new double[values.length];
    Arrays.fill(ones, 1);
    return ofRatios(values, ones, falseAlarmRate);
  }

  /** Compares ratios, whose denominators are positive. */
  public static PeerGroup ofRatios(double[] amounts, double[] sizes, double falseAlarmRate) {
    int n = amounts.length;
    double[] values = IntStream.range(0, n).mapToDouble(i -> amounts[i] / sizes[i]).toArray();
    boolean counts = Arrays.stream(amounts).allMatch(amount -> amount == Math.rint(amount));
    boolean shares =
        counts
            && StatUtils.max(sizes) > 1
            && StatUtils.min(values) >= 0
            && StatUtils.max(values) <= 1;
    double middling = new Median().evaluate(sizes);
    boolean alike = StatUtils.min(sizes) == StatUtils.max(sizes);
    List<Scatter> fits = new ArrayList<>();
    for (double difference : alike ? new double[] {0} : TRUE_DIFFERENCES) {
      double[] widths =
          Arrays.stream(sizes).map(size -> Math.sqrt(1 / size + difference / middling)).toArray();
      if (shares) {
        double samplingAlone = 1 / Math.sqrt(1 + difference);
        fits.add(new Scatter(new Axis.Angular(), values, widths, samplingAlone, falseAlarmRate));
        continue;
      }
      double median = new Median().evaluate(values);
      double least = leastScale(values, median, counts ? 1 / middling : 0);
      double width = Math.sqrt((1 + difference) / middling);
      for (Axis axis : axes(values, median)) {
        double leastScale = least * axis.stretch(median) / width;
        fits.add(new Scatter(axis, values, widths, leastScale, falseAlarmRate));
      }
    }
    double[] rounding = Arrays.stream(sizes).map(size -> counts ? 0.5 / size : 0).toArray();
    return new PeerGroup(values, rounding, fits, shares ? 1 : Double.POSITIVE_INFINITY);
  }

  private static List<Axis> axes(double[] values, double median) {
    double least = StatUtils.min(values);
    if (least < 0 || StatUtils.max(values) == 0) {
      return List.of(new Axis.Linear());
    }
    double leastPositive = Arrays.stream(values).filter(value -> value > 0).min().orElseThrow();
    // Without zeros to place, the offset only keeps a tiny peer from seeming remote.
    double offset = least > 0 ? median / 1000 : leastPositive / 2;
    return List.of(new Axis.Linear(), new Axis.Logarithmic(offset));
  }

  private static double leastScale(double[] values, double median, double unit) {
    double size = median != 0 ? Math.abs(median) : Math.sqrt(StatUtils.sumSq(values));
    return Math.max(Math.max(LEAST_RELATIVE_SCALE * size, unit / 3), 1e-100);
  }

  /** The centre of the best account. */
  public double typical() {
    return typical;
  }

  /** The least figure that is no outlier for a peer. */
  public double lower(int peer) {
    double least = accounts.stream().mapToDouble(fit -> fit.lower(peer)).min().orElseThrow();
    return Math.max(floor, least - rounding[peer]);
  }

  /** The greatest figure that is no outlier for a peer. */
  public double upper(int peer) {
    double most = accounts.stream().mapToDouble(fit -> fit.upper(peer)).max().orElseThrow();
    return Math.min(ceiling, most + rounding[peer]);
  }

  /** A peer's distance from the centre, where 1 is the edge of its range. */
  public double score(int peer) {
    double distance = values[peer] - typical;
    double edge = distance < 0 ? lower(peer) : upper(peer);
    return distance == 0 ? 0 : distance / (edge - typical);
  }
}
