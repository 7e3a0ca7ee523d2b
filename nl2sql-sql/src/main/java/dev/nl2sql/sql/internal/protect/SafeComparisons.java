package dev.nl2sql.sql.internal.protect;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnPredicate;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.internal.resolve.Condition;
import dev.nl2sql.sql.internal.resolve.TableUse;
import dev.nl2sql.sql.internal.syntax.SqlText;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Picks the query's comparisons that may be copied inside a fence, where indexes can serve them.
 * They run on withheld rows too, so only those qualify that no stored value can make fail: a plain
 * column against literals of its own kind, which need no conversion of the column that could
 * overflow.
 */
final class SafeComparisons {
  private static final int MAX_DIGITS = 18;

  /** Timestamps in nanoseconds end in 2262. */
  private static final int MAX_YEARS_FROM_2000 = 250;

  private static final Pattern PRECISION = Pattern.compile("\\(\\s*(\\d{1,4})");
  private static final Pattern TIME_TEXT =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)([ T]([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,9})?)?)?");
  private static final Pattern NEAR_NOW =
      Pattern.compile(
          "(?i)(current_date|current_timestamp|now\\(\\))( ?[-+] ?(\\d{1,3}|interval '?(\\d{1,3}'? days?|\\d\\d?'? (week|month|year)s?)'?))?");
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private SafeComparisons() {}

  static List<String> of(TableUse use, TablePolicy policy, SqlText text, Dialect dialect) {
    if (use.table().isView()) {
      // Its columns may be expressions, which can fail.
      return List.of();
    }
    List<String> safe = new ArrayList<>();
    for (Condition condition : use.conditions()) {
      Column column = use.table().column(condition.column().column()).orElseThrow();
      if (!condition.function().isEmpty()
          || !condition.constant()
          || condition.operands().isEmpty()
          || policy.isMasked(column.name())) {
        continue;
      }
      List<String> values =
          condition.operands().stream().map(operand -> text.print(operand.span())).toList();
      boolean temporal =
          column.kind() == Column.Kind.DATE || column.kind() == Column.Kind.TIMESTAMP;
      if (condition.values().isEmpty()
          ? temporal && values.stream().allMatch(value -> matches(NEAR_NOW, value))
          : condition.values().stream().allMatch(value -> fits(value, column))) {
        comparison(condition.operator(), values)
            .ifPresent(sql -> safe.add(Rule.column(column.name(), dialect) + " " + sql));
      }
    }
    return safe;
  }

  private static Optional<String> comparison(
      ColumnPredicate.Operator operator, List<String> values) {
    return Optional.ofNullable(
        switch (operator) {
          case EQUAL -> "= " + values.get(0);
          case LESS -> "< " + values.get(0);
          case LESS_OR_EQUAL -> "<= " + values.get(0);
          case GREATER -> "> " + values.get(0);
          case GREATER_OR_EQUAL -> ">= " + values.get(0);
          case BETWEEN -> "BETWEEN " + values.get(0) + " AND " + values.get(1);
          case IN -> "IN (" + String.join(", ", values) + ")";
          default -> null;
        });
  }

  private static boolean fits(Object value, Column column) {
    String type = column.type().toLowerCase(Locale.ROOT);
    return switch (column.kind()) {
      case TEXT -> value instanceof String && !type.startsWith("enum");
      case INTEGER ->
          value instanceof BigDecimal number
              && number.scale() == 0
              && isShort(number)
              && !type.contains("huge");
      case DECIMAL -> value instanceof BigDecimal number && isShort(number) && isNarrow(type);
      case FLOAT -> value instanceof BigDecimal number && isShort(number);
      case BOOLEAN -> value instanceof Boolean;
      case DATE -> value.toString().length() == 10 && isOrdinaryTime(value.toString());
      case TIMESTAMP -> isOrdinaryTime(value.toString());
      case OTHER -> type.equals("uuid") && matches(UUID_TEXT, value);
      case TIME, BINARY -> false;
    };
  }

  /**
   * An engine may convert a bad literal only when a row needs it, which would tell that one exists.
   */
  private static boolean isOrdinaryTime(String text) {
    Matcher time = TIME_TEXT.matcher(text);
    try {
      return time.matches()
          && Math.abs(LocalDate.parse(time.group(1)).getYear() - 2000) <= MAX_YEARS_FROM_2000;
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  private static boolean isShort(BigDecimal number) {
    return number.precision() <= MAX_DIGITS && number.scale() >= 0 && number.scale() <= MAX_DIGITS;
  }

  /**
   * Widening a wide decimal to a literal's scale can overflow, and the error would show the value.
   */
  private static boolean isNarrow(String type) {
    Matcher precision = PRECISION.matcher(type);
    return precision.find() && Integer.parseInt(precision.group(1)) <= MAX_DIGITS;
  }

  private static boolean matches(Pattern pattern, Object value) {
    return value instanceof String text && pattern.matcher(text).matches();
  }
}
