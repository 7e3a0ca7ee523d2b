package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.internal.syntax.Expr;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A column compared with literals, turned so that the column is on the left. BETWEEN makes two.
 *
 * @param operator one of the six plain comparisons, IN, NOT IN, IS NULL or IS NOT NULL
 * @param values each a String, BigDecimal or Boolean; a typed date is its text
 */
record Comparison(
    Expr.Operation source, Expr subject, Ref column, String operator, List<Object> values) {
  /** Returns what a condition compares, or nothing if it has another shape. */
  static List<Comparison> in(Expr condition, Outline outline) {
    if (!(condition.bare() instanceof Expr.Operation operation)) {
      return List.of();
    }
    List<Expr> sides = operation.operands();
    String operator = operation.operator();
    if (Trees.COMPARISONS.contains(operator)) {
      List<Comparison> direct = of(operation, 0, operator, sides.subList(1, 2), outline);
      return direct.isEmpty()
          ? of(operation, 1, Trees.mirrored(operator), sides.subList(0, 1), outline)
          : direct;
    }
    return switch (operator) {
      case "IN", "NOT IN", "IS NULL", "IS NOT NULL" ->
          of(operation, 0, operator, sides.subList(1, sides.size()), outline);
      case "BETWEEN" ->
          Stream.concat(
                  of(operation, 0, ">=", sides.subList(1, 2), outline).stream(),
                  of(operation, 0, "<=", sides.subList(2, 3), outline).stream())
              .toList();
      default -> List.of();
    };
  }

  private static List<Comparison> of(
      Expr.Operation source, int side, String operator, List<Expr> others, Outline outline) {
    Expr subject = source.operands().get(side);
    Ref column = outline.ref(subject);
    if (column == null) {
      return List.of();
    }
    List<Object> values = new ArrayList<>();
    others.forEach(other -> outline.literal(other).ifPresent(values::add));
    return values.size() < others.size()
        ? List.of()
        : List.of(new Comparison(source, subject, column, operator, values));
  }

  /** Whether it names all the values that pass. */
  boolean enumerates() {
    return operator.equals("=") || operator.equals("IN");
  }

  boolean isLowerBound() {
    return operator.equals(">") || operator.equals(">=");
  }

  boolean isUpperBound() {
    return operator.equals("<") || operator.equals("<=");
  }

  /** Whether a value passes; empty where that depends on the engine's types or collation. */
  Optional<Boolean> admits(Object value) {
    if (values.isEmpty()) {
      return Optional.of(operator.contains("NOT"));
    } else if (isLowerBound() || isUpperBound()) {
      return order(value, values.get(0)).map(order -> Trees.holds(operator, order));
    }
    boolean unsure = false;
    for (Object listed : values) {
      if (value.equals(listed) || order(value, listed).equals(Optional.of(0))) {
        return Optional.of(enumerates());
      }
      unsure |= !plainlyDiffer(value, listed);
    }
    return unsure ? Optional.empty() : Optional.of(!enumerates());
  }

  private static boolean plainlyDiffer(Object one, Object other) {
    if (one instanceof String a && other instanceof String b) {
      boolean sameNumber = Texts.number(a).isPresent() && Texts.number(a).equals(Texts.number(b));
      return !sameNumber && !a.strip().equalsIgnoreCase(b.strip());
    }
    return one.getClass() == other.getClass();
  }

  /** Only numbers and ISO dates have the same order everywhere. */
  static Optional<Integer> order(Object one, Object other) {
    if (one instanceof BigDecimal a && other instanceof BigDecimal b) {
      return Optional.of(a.compareTo(b));
    }
    return Texts.day(one).flatMap(a -> Texts.day(other).map(a::compareTo));
  }
}
