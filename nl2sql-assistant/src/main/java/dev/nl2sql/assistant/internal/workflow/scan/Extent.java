package dev.nl2sql.assistant.internal.workflow.scan;

import dev.nl2sql.assistant.internal.workflow.data.Series;
import dev.nl2sql.assistant.internal.workflow.data.Span;
import dev.nl2sql.internal.time.Grain;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Follows a change beyond the days on which it was found. */
public final class Extent {
  /** How many times likelier, as a logarithm, the change must be than its absence. */
  private static final double MARGIN = 2.5;

  private Extent() {}

  /** Returns the span, widened to the neighbouring units that are off in the same way. */
  public static Span of(Series series, Span found, double actual, double expected) {
    boolean daily = series.grain() == Grain.DAY;
    int cycle = daily ? 7 : 1;
    int from = series.index(found.first());
    int to = series.index(found.last());
    int reach = daily ? 21 : 3;
    int earliest = Math.max(from - reach, 3 * cycle);
    if (earliest > from || expected == 0) {
      return found;
    }
    // The pattern of the week comes from before any day that the change may have begun on.
    double[] usual = new double[cycle];
    double squares = 0;
    int count = 0;
    for (int phase = 0; phase < cycle; phase++) {
      double[] values =
          IntStream.iterate(earliest - 1 - phase, i -> i >= 0, i -> i - cycle)
              .limit(6)
              .mapToDouble(series::value)
              .filter(Double::isFinite)
              .toArray();
      double typical = values.length == 0 ? Double.NaN : Comparison.typical(values);
      usual[(earliest - 1 - phase) % cycle] = typical;
      squares += Arrays.stream(values).map(value -> Math.pow(value - typical, 2)).sum();
      count += Math.max(0, values.length - 1);
    }
    double factor = actual / expected;
    double seen = 0;
    double pattern = 0;
    for (int i = from; i <= to; i++) {
      if (Double.isFinite(series.value(i) + usual[i % cycle])) {
        seen += series.value(i);
        pattern += usual[i % cycle];
      }
    }
    // The level may have moved on since then, and the expected value knows it.
    double drift = seen != 0 && pattern != 0 ? seen / factor / pattern : 1;
    double variance = Math.max(1e-12, squares / Math.max(1, count));
    IntToDoubleFunction gain =
        i -> {
          double normal = usual[i % cycle] * drift;
          double value = series.value(i);
          double odds =
              (Math.pow(value - normal, 2) - Math.pow(value - normal * factor, 2)) / (2 * variance);
          return Double.isFinite(odds) ? odds : 0;
        };
    return series.span(
        furthest(from, earliest, -1, gain),
        furthest(to, Math.min(series.size() - 1, to + 2 * reach), 1, gain));
  }

  private static int furthest(int edge, int limit, int direction, IntToDoubleFunction gain) {
    int best = edge;
    double most = MARGIN;
    double sum = 0;
    for (int i = edge + direction; i * direction <= limit * direction; i += direction) {
      sum += gain.applyAsDouble(i);
      if (sum > most) {
        most = sum;
        best = i;
      }
    }
    return best;
  }
}
