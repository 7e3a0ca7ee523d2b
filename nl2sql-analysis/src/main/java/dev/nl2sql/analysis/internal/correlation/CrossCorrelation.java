package dev.nl2sql.analysis.internal.correlation;

import dev.nl2sql.analysis.internal.season.Signals;
import java.util.List;
import org.hipparchus.special.Erf;

/** The correlation of two series of {@link Surprises} at any lag. */
public final class CrossCorrelation {
  /** The result at one lag; the p-value is that of this lag alone. */
  public record AtLag(int lag, double coefficient, int pairs, double pValue) {}

  private final double[] first;
  private final double[] second;
  private final double independentShare;

  public CrossCorrelation(double[] first, double[] second, List<Integer> periods) {
    this.first = first;
    this.second = second;
    int n = first.length;
    // Bartlett's formula: autocorrelation that both series still share makes pairs count for less.
    int lags = Math.min(n / 4, 400);
    double[] a = Signals.autocorrelations(Signals.map(first, v -> Double.isNaN(v) ? 0 : v), lags);
    double[] b = Signals.autocorrelations(Signals.map(second, v -> Double.isNaN(v) ? 0 : v), lags);
    double inflation = 1;
    for (int lag = 1; lag <= lags; lag++) {
      inflation += 2 * a[lag] * b[lag];
    }
    independentShare =
        (1 - (double) Surprises.freedomUsed(n, periods) / n) / Math.max(1, inflation);
  }

  /** Pairs each value of the first series with the second's, {@code lag} steps later. */
  public AtLag at(int lag) {
    int pairs = 0;
    double sumA = 0;
    double sumB = 0;
    double squaresA = 0;
    double squaresB = 0;
    double products = 0;
    double squaredProducts = 0;
    for (int t = Math.max(0, -lag); t < Math.min(first.length, first.length - lag); t++) {
      double a = first[t];
      double b = second[t + lag];
      if (!Double.isNaN(a + b)) {
        pairs++;
        sumA += a;
        sumB += b;
        squaresA += a * a;
        squaresB += b * b;
        products += a * b;
        squaredProducts += a * a * b * b;
      }
    }
    double spread = Math.sqrt((squaresA - sumA * sumA / pairs) * (squaresB - sumB * sumB / pairs));
    if (pairs < 6 || !(spread > 0)) {
      return new AtLag(lag, 0, pairs, 1);
    }
    double r = Math.max(-1, Math.min(1, (products - sumA * sumB / pairs) / spread));
    double fisher = Math.log((1 + Math.abs(r)) / Math.max(1e-15, 1 - Math.abs(r))) / 2;
    // Pairs also count for less if both series are noisier at the same times, as on busy days.
    double sharedNoise = pairs * squaredProducts / (squaresA * squaresB) / (1 + 2 * r * r);
    double independent = pairs * independentShare / Math.max(1, sharedNoise);
    double z = fisher * Math.sqrt(Math.max(0, independent - 4));
    return new AtLag(lag, r, pairs, Erf.erfc(z / Math.sqrt(2)));
  }
}
