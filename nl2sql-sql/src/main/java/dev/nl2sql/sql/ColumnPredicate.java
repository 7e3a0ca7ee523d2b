package dev.nl2sql.sql;

import dev.nl2sql.sql.internal.resolve.Condition;
import java.util.List;
import java.util.Optional;

/** A comparison of a stored column with values or with another column. Immutable. */
public final class ColumnPredicate {
  /** How the column, taken as the left side, is compared. Releases may add more. */
  public enum Operator {
    /** {@code =}. */
    EQUAL,
    /** {@code <>}. */
    NOT_EQUAL,
    /** {@code <}. */
    LESS,
    /** {@code <=}. */
    LESS_OR_EQUAL,
    /** {@code >}. */
    GREATER,
    /** {@code >=}. */
    GREATER_OR_EQUAL,
    /** {@code BETWEEN}. */
    BETWEEN,
    /** {@code NOT BETWEEN}. */
    NOT_BETWEEN,
    /** {@code IN}. */
    IN,
    /** {@code NOT IN}. */
    NOT_IN,
    /** LIKE or ILIKE. */
    LIKE,
    /** {@code NOT LIKE} or {@code NOT ILIKE}. */
    NOT_LIKE,
    /** {@code IS NULL}. */
    IS_NULL,
    /** {@code IS NOT NULL}. */
    IS_NOT_NULL
  }

  private final Condition condition;

  ColumnPredicate(Condition condition) {
    this.condition = condition;
  }

  /** Returns the column. */
  public ColumnName column() {
    return condition.column();
  }

  /**
   * Returns the function, or {@code cast}, applied to the column first, as in {@code year(day) =
   * 2025}.
   */
  public Optional<String> function() {
    return condition.function().isEmpty() ? Optional.empty() : Optional.of(condition.function());
  }

  /** Returns the operator; {@code 5 < x} is reported as {@code x > 5}. */
  public Operator operator() {
    return condition.operator();
  }

  /**
   * Returns the other side if it is all literals, each a String, BigDecimal, Boolean, LocalDate or
   * LocalDateTime; otherwise nothing.
   */
  public List<Object> values() {
    return condition.values();
  }

  /**
   * Returns whether the other side reads no column of the same query, as {@code CURRENT_DATE - 7}.
   */
  public boolean isConstant() {
    return condition.constant();
  }

  /** Returns the other side if it is a plain column, as in a join. */
  public Optional<ColumnName> otherColumn() {
    return Optional.ofNullable(condition.other());
  }

  @Override
  public String toString() {
    return function().map(name -> name + "(" + column() + ")").orElse(column().toString())
        + " "
        + operator()
        + " "
        + otherColumn().map(ColumnName::toString).orElse(values().toString());
  }
}
