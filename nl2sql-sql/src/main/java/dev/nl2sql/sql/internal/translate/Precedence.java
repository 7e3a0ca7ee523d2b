package dev.nl2sql.sql.internal.translate;

import org.jspecify.annotations.Nullable;

/** How tightly operators bind, loosest first. */
enum Precedence {
  OR,
  AND,
  NOT,
  COMPARISON,
  CONCATENATION,
  SUM,
  PRODUCT,
  SIGN,
  ATOM;

  /** Returns the precedence of an upper-case token, or null if it is no operator. */
  static @Nullable Precedence of(String token) {
    return switch (token) {
      case "OR" -> OR;
      case "AND" -> AND;
      case "NOT" -> NOT;
      case "=",
          "<>",
          "<",
          "<=",
          ">",
          ">=",
          "<=>",
          "IS",
          "IN",
          "LIKE",
          "ESCAPE",
          "BETWEEN",
          "IS NOT",
          "NOT IN",
          "NOT LIKE",
          "NOT BETWEEN",
          "DISTINCT FROM" ->
          COMPARISON;
      case "||" -> CONCATENATION;
      case "+", "-" -> SUM;
      case "*", "/", "%", "DIV" -> PRODUCT;
      default -> null;
    };
  }

  boolean isLooserThan(Precedence other) {
    return compareTo(other) < 0;
  }

  /** Returns whether an operand of this precedence needs parentheses beside an operator. */
  boolean needsParentheses(@Nullable Precedence operator, boolean onItsRight) {
    if (operator == null || this == ATOM) {
      return false;
    } else if (operator == CONCATENATION) {
      // SQLite binds || tighter than arithmetic, and the others looser.
      return this != CONCATENATION;
    } else if (operator == NOT) {
      return true;
    }
    return isLooserThan(operator)
        || (this == operator && (this == COMPARISON || (onItsRight && !isLooserThan(SUM))));
  }
}
