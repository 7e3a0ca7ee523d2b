package dev.nl2sql.sql;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes Java values as SQL literals. */
final class Literals {
  private static final int MAX_SCALE = 1000;

  private Literals() {}

  static String write(@Nullable Object value, Dialect dialect) {
    if (value == null) {
      return "NULL";
    } else if (value instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    } else if (value instanceof Number) {
      return number(value.toString());
    } else if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof UUID) {
      return text(value.toString(), dialect);
    } else if (value instanceof Enum<?> constant) {
      return text(constant.name(), dialect);
    } else if (value instanceof LocalDate) {
      return typed("DATE", value.toString(), dialect);
    } else if (value instanceof LocalTime time) {
      return typed("TIME", DateTimeFormatter.ISO_LOCAL_TIME.format(time), dialect);
    } else if (value instanceof LocalDateTime time) {
      return typed(
          "TIMESTAMP",
          time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time),
          dialect);
    }
    throw new IllegalArgumentException(
        "A " + value.getClass().getName() + " cannot be written as SQL");
  }

  private static String number(String digits) {
    BigDecimal number = new BigDecimal(digits);
    if (number.scale() > MAX_SCALE || number.scale() < -MAX_SCALE) {
      throw new IllegalArgumentException("The number is too long to be written as SQL");
    }
    return number.toPlainString();
  }

  private static String typed(String type, String text, Dialect dialect) {
    return (dialect.has(SqlFeature.TYPED_LITERALS) ? type + " '" : "'") + text + "'";
  }

  private static String text(String text, Dialect dialect) {
    if (text.codePoints().anyMatch(c -> c == 0 || Character.getType(c) == Character.SURROGATE)) {
      throw new IllegalArgumentException(
          "Text with a NUL or half a surrogate pair cannot be written as SQL");
    }
    String quoted = "'" + text.replace("'", "''") + "'";
    if (text.indexOf('\\') < 0) {
      return quoted;
    }
    if (dialect.has(SqlFeature.BACKSLASH_ESCAPES)) {
      // No quoted form of a backslash means the same with and without NO_BACKSLASH_ESCAPES.
      return "_utf8mb4 X'" + HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)) + "'";
    }
    if (dialect.has(SqlFeature.CONFIGURABLE_BACKSLASH)) {
      return "E" + quoted.replace("\\", "\\\\");
    }
    if (!dialect.has(SqlFeature.PLAIN_BACKSLASH)) {
      throw new IllegalArgumentException(
          "Text with a backslash cannot be written safely in " + dialect.displayName());
    }
    return quoted;
  }
}
