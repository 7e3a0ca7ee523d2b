package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Writes arithmetic in which division never truncates, and gives NULL where it cannot divide. */
final class Arithmetic {
  private static final int MAX_DIGITS = 15;
  private static final Pattern NULL_IF_ZERO =
      Pattern.compile("NULLIF\\([^()']*(?:\\([^()']*\\))?, 0\\)");

  private final Target target;
  private final Dates dates;

  Arithmetic(Target target, Dates dates) {
    this.target = target;
    this.dates = dates;
  }

  /** Returns a value that can be calculated with; TRUE counts as 1. */
  Sql number(Sql value) {
    if (value.isTemporal() || value.kind() == Kind.TIME) {
      throw new Untranslatable(
          "A date or time is no number; use EXTRACT, or add an INTERVAL to a date.");
    }
    return value.kind() == Kind.BOOLEAN
        ? target.plain("CASE WHEN {0} THEN 1 WHEN NOT {0} THEN 0 END", Kind.INTEGER, value)
        : value;
  }

  Sql sign(String operator, Sql operand) {
    Sql value = number(operand);
    if (operator.equals("+")) {
      return value;
    } else if (value.constant() instanceof BigDecimal number) {
      return Sql.literal(
          value.text().startsWith("-") ? value.text().substring(1) : "-" + value.text(),
          value.kind(),
          number.negate());
    }
    String text = value.precedence() == Precedence.ATOM ? value.text() : "(" + value.text() + ")";
    return new Sql("-" + text, Precedence.SIGN, value.kind(), value.nullable(), false, null);
  }

  Sql apply(String operator, Sql left, Sql right) {
    boolean additive = operator.equals("+") || operator.equals("-");
    if (additive && (left.isTemporal() || right.isTemporal())) {
      return dates.sum(operator, left, right);
    } else if (additive && (left.kind() == Kind.TEXT || right.kind() == Kind.TEXT)) {
      // SQLite and MySQL would take the year of a date in text for a number.
      throw new Untranslatable(
          "Text cannot be added or subtracted; CAST it to a date or a number, or join it with ||.");
    }
    Sql one = number(left);
    Sql other = number(right);
    Kind kind = Sql.wider(one.kind(), other.kind());
    return switch (operator) {
      case "/" -> target.write("divide", Kind.FLOAT, one, divisor(other));
      case "%" -> target.write("mod", kind, one, divisor(other));
      default -> target.plain("{0} " + operator + " {1}", kind, one, other);
    };
  }

  private Sql divisor(Sql value) {
    boolean safe =
        value.constant() instanceof BigDecimal number
            ? number.signum() != 0
            : isNullIfZero(value.text());
    return safe ? value : target.plain("NULLIF({0}, 0)", value.kind(), value).withNullable(true);
  }

  private static boolean isNullIfZero(String text) {
    return NULL_IF_ZERO.matcher(text).matches();
  }

  /** Rounds half away from zero. */
  Sql round(Sql operand, long digits) {
    Sql value = number(operand);
    if (digits > MAX_DIGITS || digits < -MAX_DIGITS) {
      throw Untranslatable.notPortable("Rounding to more than " + MAX_DIGITS + " digits");
    } else if (digits < 0) {
      // SQLite takes a negative number of digits for none.
      Sql unit = Sql.integer(BigDecimal.TEN.pow((int) -digits).longValue());
      return apply("*", round(apply("/", value, unit), 0), unit);
    }
    return value.kind() == Kind.INTEGER
        ? value
        : target.write("round", value.kind(), value, Sql.integer(digits));
  }
}
