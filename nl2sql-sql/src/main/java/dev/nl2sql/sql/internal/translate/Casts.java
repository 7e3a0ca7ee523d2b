package dev.nl2sql.sql.internal.translate;

import dev.nl2sql.sql.Column.Kind;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;

/** Writes casts and typed literals. */
final class Casts {
  private static final long MAX_PRECISION = 38;
  private static final long DEFAULT_SCALE = 10;

  private final Target target;
  private final Dates dates;
  private final Arithmetic arithmetic;

  Casts(Target target, Dates dates, Arithmetic arithmetic) {
    this.target = target;
    this.dates = dates;
    this.arithmetic = arithmetic;
  }

  /** Casts to a type, given by its lower-case first word and the numbers in its parentheses. */
  Sql cast(Sql value, String type, List<Long> sizes) {
    return switch (type) {
      case "smallint", "int", "integer", "bigint" -> toInteger(arithmetic.number(value));
      case "decimal", "dec", "numeric" -> toDecimal(arithmetic.number(value), sizes);
      case "real", "float", "double" ->
          target.write("to_float", Kind.FLOAT, arithmetic.number(value));
      case "varchar", "char", "character", "text" ->
          sizes.isEmpty()
              ? toText(value)
              : target.write(
                  "substring", Kind.TEXT, toText(value), Sql.integer(1), Sql.integer(sizes.get(0)));
      case "date" -> dates.convert(value, Kind.DATE);
      case "timestamp" -> dates.convert(value, Kind.TIMESTAMP);
      case "time" -> toTime(value);
      case "boolean" -> toBoolean(value);
      default ->
          throw new Untranslatable(
              "The type "
                  + type.toUpperCase(Locale.ROOT)
                  + " is not portable SQL; use INTEGER, DECIMAL(p, s), DOUBLE PRECISION, VARCHAR, DATE, TIMESTAMP or BOOLEAN.");
    };
  }

  Sql toText(Sql value) {
    if (value.kind() == Kind.BOOLEAN) {
      return target.plain(
          "CASE WHEN {0} THEN 'true' WHEN NOT {0} THEN 'false' END", Kind.TEXT, value);
    }
    return value.kind() == Kind.TEXT ? value : target.write("to_text", Kind.TEXT, value);
  }

  /** Engines disagree on whether a cast rounds or truncates, and on which way a half goes. */
  private Sql toInteger(Sql value) {
    boolean whole = value.kind() == Kind.TEXT || value.equals(Sql.NULL);
    return target.write("to_integer", Kind.INTEGER, whole ? value : arithmetic.round(value, 0));
  }

  private Sql toDecimal(Sql value, List<Long> sizes) {
    long precision = sizes.isEmpty() ? MAX_PRECISION : sizes.get(0);
    long scale = sizes.isEmpty() ? DEFAULT_SCALE : sizes.size() > 1 ? sizes.get(1) : 0;
    if (precision < 1 || precision > MAX_PRECISION || scale > precision) {
      throw Untranslatable.notPortable("DECIMAL(" + precision + ", " + scale + ")");
    }
    return target.write(
        "to_decimal", Kind.DECIMAL, value, Sql.integer(precision), Sql.integer(scale));
  }

  private Sql toTime(Sql value) {
    if (!(value.constant() instanceof String text)) {
      return target.write("to_time", Kind.TIME, value);
    }
    try {
      LocalTime time = LocalTime.parse(text.strip());
      return Sql.literal(target.dialect().literal(time), Kind.TIME, time);
    } catch (DateTimeException e) {
      throw new Untranslatable("'" + text + "' is no time; write TIME '14:30:00'.");
    }
  }

  private Sql toBoolean(Sql value) {
    if (value.kind() == Kind.BOOLEAN) {
      return value;
    } else if (value.isNumber() || value.equals(Sql.NULL)) {
      return target.plain("{0} <> 0", Kind.BOOLEAN, value);
    }
    throw new Untranslatable(
        "Only a number can be cast to BOOLEAN in portable SQL; write a comparison.");
  }
}
