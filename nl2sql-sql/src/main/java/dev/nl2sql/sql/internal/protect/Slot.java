package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Dialect;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Collection;
import java.util.stream.Collectors;

/**
 * A place in a rule that takes an attribute's value.
 *
 * @param attribute the attribute's name
 * @param kind the kind of column that it is compared with, or OTHER
 * @param list whether it stands in an IN list, and so may be a collection
 */
record Slot(String attribute, Column.Kind kind, boolean list) {
  /** Returns the value as one literal, or as several with commas. */
  String literal(Object value, Dialect dialect) {
    if (!(value instanceof Collection<?> values)) {
      return dialect.literal(convert(value));
    } else if (!list) {
      throw new IllegalArgumentException("it is a list, which fits only IN (:" + attribute + ")");
    }
    // IN (NULL) and NOT IN (NULL) both admit nothing.
    return values.isEmpty()
        ? "NULL"
        : values.stream()
            .map(one -> dialect.literal(convert(one)))
            .collect(Collectors.joining(", "));
  }

  /** Left to MySQL, the number 0 would equal almost any text, and '7x' would equal 7. */
  private Object convert(Object value) {
    String text = value.toString();
    try {
      return switch (kind) {
        case TEXT -> value instanceof Number || value instanceof Boolean ? text : value;
        case INTEGER, DECIMAL, FLOAT -> value instanceof Boolean ? value : new BigDecimal(text);
        case BOOLEAN ->
            text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
                ? Boolean.valueOf(text)
                : value;
        case DATE ->
            value instanceof CharSequence && text.length() == 10 ? LocalDate.parse(text) : value;
        default -> value;
      };
    } catch (NumberFormatException | DateTimeParseException e) {
      throw new IllegalArgumentException(
          "it is compared with a column of kind " + kind + " but is no such value");
    }
  }
}
