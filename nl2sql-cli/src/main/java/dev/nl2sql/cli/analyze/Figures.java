package dev.nl2sql.cli.analyze;

import dev.nl2sql.assistant.internal.chart.Numbers;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Rounds numbers for people, all of one kind to the same decimals. JSON and CSV keep them whole.
 */
record Figures(int decimals) {
  private static final int DIGITS = 4;

  /** As many decimals as show four digits of the median size, or none for counts of 100 or more. */
  static Figures like(double... values) {
    double[] sizes =
        DoubleStream.of(values)
            .filter(v -> Double.isFinite(v) && v != 0)
            .map(Math::abs)
            .sorted()
            .toArray();
    double median = sizes.length == 0 ? 1 : sizes[(sizes.length - 1) / 2];
    boolean whole = DoubleStream.of(values).allMatch(v -> Double.isNaN(v) || v == Math.rint(v));
    if (whole && median >= 100) {
      return new Figures(0);
    }
    return new Figures(whole ? 1 : Math.max(0, DIGITS - 1 - (int) Math.floor(Math.log10(median))));
  }

  /** For a table. */
  @Nullable BigDecimal cell(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN)
        : null;
  }

  /** For a sentence. */
  String text(double value) {
    BigDecimal rounded = cell(value);
    return rounded == null ? "unknown" : Numbers.asRounded(rounded);
  }

  static @Nullable BigDecimal percentCell(double share) {
    return new Figures(1).cell(100 * share);
  }

  static String percent(double share) {
    return Double.isFinite(share) ? new Figures(1).text(100 * share) + "%" : "";
  }

  /** The change from one value to another, such as +4.5%; empty if it has no meaning. */
  static String change(double from, double to) {
    String percent = percent((to - from) / Math.abs(from));
    return to > from && !percent.isEmpty() ? "+" + percent : percent;
  }
}
