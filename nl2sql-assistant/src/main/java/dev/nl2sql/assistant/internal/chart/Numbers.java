package dev.nl2sql.assistant.internal.chart;

import dev.nl2sql.internal.text.Wording;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Writes numbers for the eye. The table has every digit. */
public final class Numbers {
  // Beyond these, an exponent stands for a run of zeros.
  private static final double HUGE = 1e21;
  private static final double TINY = 1e-7;

  private Numbers() {}

  /** Returns two decimals at most, or three significant digits of a fraction. */
  public static String text(Number number) {
    BigDecimal exact = new BigDecimal(number.toString());
    double size = Math.abs(number.doubleValue());
    if (size < 1 || size >= HUGE) {
      return asRounded(exact.round(new MathContext(3)));
    }
    BigDecimal rounded = exact.setScale(2, RoundingMode.HALF_UP);
    boolean whole = rounded.stripTrailingZeros().scale() <= 0;
    return String.format(Locale.ROOT, whole ? "%,.0f" : "%,.2f", rounded);
  }

  /** Returns a number that the caller has rounded, without the zeros that end its fraction. */
  public static String asRounded(BigDecimal number) {
    double size = Math.abs(number.doubleValue());
    return size >= HUGE || (size > 0 && size < TINY)
        ? String.format(Locale.ROOT, "%.2e", number)
        : String.format(
            Locale.ROOT, "%,." + Math.max(0, number.stripTrailingZeros().scale()) + "f", number);
  }

  /** Returns about three digits, with a unit, for where there is little room. */
  static String brief(double value, Locale language) {
    Unit unit = unit(Math.abs(value), language);
    BigDecimal scaled = BigDecimal.valueOf(value / unit.size());
    double size = Math.abs(scaled.doubleValue());
    if (size < 1 || size >= 1e6) {
      return text(scaled) + unit.suffix();
    }
    int decimals = size >= 100 ? 0 : size >= 10 ? 1 : 2;
    return scaled.setScale(decimals, RoundingMode.HALF_UP).stripTrailingZeros().toPlainString()
        + unit.suffix();
  }

  /** Returns the Vega expression for the ticks of an axis that reaches to a value. */
  static String ticks(double peak, Locale language) {
    Unit unit = unit(peak, language);
    return "datum.value === 0 ? '0' : format(datum.value / %s, ',.12~g') + '%s'"
        .formatted(unit.size(), unit.suffix());
  }

  private record Unit(long size, String suffix) {}

  private static Unit unit(double size, Locale language) {
    if (size < 1e4) {
      return new Unit(1, "");
    }
    if (Wording.isChinese(language)) {
      return size < 1e8 ? new Unit(10_000, "万") : new Unit(100_000_000, "亿");
    }
    if (size < 1e6) {
      return new Unit(1_000, "k");
    }
    return size < 1e9 ? new Unit(1_000_000, "M") : new Unit(1_000_000_000, "B");
  }
}
