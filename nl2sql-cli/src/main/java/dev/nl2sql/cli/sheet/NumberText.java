package dev.nl2sql.cli.sheet;

import dev.nl2sql.cli.sheet.Conventions.DecimalMark;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A cell that is a number under at least one decimal mark.
 *
 * @param withPoint its value if the point is the decimal mark, or NaN if it cannot be
 * @param withComma the same for the comma
 * @param unit the currency, percent sign or other unit beside it, or ""
 */
record NumberText(double withPoint, double withComma, String unit) {
  private static final int MAX_LENGTH = 400;
  private static final String CURRENCY =
      "[A-Z]{0,2}\\p{Sc}|USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|NZD|HKD|SGD|INR|KRW|BRL|MXN|SEK|NOK"
          + "|DKK|PLN|CZK|ZAR|kr\\.?|Fr\\.|Rs\\.?";
  private static final Pattern WRITTEN =
      Pattern.compile(
          "(?<before>[-+( ]*+)(?<currency>"
              + CURRENCY
              + ")?(?<between>[-+( ]*+)"
              + "(?<digits>[.,]?\\d(?:[\\d.,'’ ]*\\d)?)(?<exponent>[eE][-+]?\\d{1,3})?"
              + "(?<scale>[万亿])?(?<close> ?[-)])?"
              + "(?<unit> ?(?:[%‰]|\\p{IsHan}{1,2}|"
              + CURRENCY
              + ")| [\\p{L}°][\\p{L}/]{0,9})?(?<after> ?[-)])?");
  private static final Pattern POINT = digits("\\.", ",");
  private static final Pattern COMMA = digits(",", "\\.");

  /** Groups are of three, or in India of two before the last. */
  private static Pattern digits(String mark, String group) {
    return Pattern.compile(
        "(\\d*|[1-9]\\d{0,2}(G\\d{3})+|[1-9]\\d?(G\\d\\d)+G\\d{3})(M\\d+)?"
            .replace("G", "[" + group + "'’ ]")
            .replace("M", mark));
  }

  static @Nullable NumberText of(String cell) {
    if (cell.length() > MAX_LENGTH) {
      return null;
    }
    if (isPlain(cell)) {
      double value = Double.parseDouble(cell);
      int point = cell.indexOf('.');
      if (point < 0 || cell.length() - point != 4) {
        return Double.isFinite(value)
            ? new NumberText(value, point < 0 ? value : Double.NaN, "")
            : null;
      }
    }
    Matcher written = WRITTEN.matcher(Cells.plain(cell));
    if (!written.matches()) {
      return null;
    }
    String signs =
        (written.group("before")
                + written.group("between")
                + part(written, "close")
                + part(written, "after"))
            .replace(" ", "");
    double factor =
        switch (signs) {
          case "", "+" -> 1;
          case "-", "()" -> -1;
          default -> Double.NaN;
        };
    double withPoint = factor * value(written, POINT, '.');
    double withComma = factor * value(written, COMMA, ',');
    return Double.isNaN(withPoint) && Double.isNaN(withComma)
        ? null
        : new NumberText(withPoint, withComma, part(written, "currency") + part(written, "unit"));
  }

  double value(DecimalMark mark) {
    return mark == DecimalMark.POINT ? withPoint : withComma;
  }

  /** The only mark under which this is a number, or null if it is one under both. */
  @Nullable DecimalMark provenMark() {
    if (Double.isNaN(withPoint)) {
      return DecimalMark.COMMA;
    }
    return Double.isNaN(withComma) ? DecimalMark.POINT : null;
  }

  /** Whether the marks give different numbers, as they do for 1,234. */
  boolean isAmbiguous() {
    return provenMark() == null && withPoint != withComma;
  }

  /** Nearly every cell is of this form, which needs no pattern. */
  private static boolean isPlain(String cell) {
    int digits = 0;
    int points = 0;
    for (int i = cell.startsWith("-") ? 1 : 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (c >= '0' && c <= '9') {
        digits++;
      } else if (c != '.' || ++points > 1) {
        return false;
      }
    }
    return digits > 0;
  }

  private static double value(Matcher written, Pattern form, char mark) {
    String digits = written.group("digits");
    if (!form.matcher(digits).matches()) {
      return Double.NaN;
    }
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < digits.length(); i++) {
      char c = digits.charAt(i);
      if (c == mark || Character.isDigit(c)) {
        plain.append(c == mark ? '.' : c);
      }
    }
    String exponent = part(written, "exponent");
    int power = exponent.isEmpty() ? 0 : Integer.parseInt(exponent.substring(1));
    power +=
        switch (part(written, "scale")) {
          case "万" -> 4;
          case "亿" -> 8;
          default -> 0;
        };
    double value = Double.parseDouble(plain + "e" + power);
    return Double.isFinite(value) ? value : Double.NaN;
  }

  private static String part(Matcher written, String name) {
    String part = written.group(name);
    return part == null ? "" : part.strip();
  }
}
