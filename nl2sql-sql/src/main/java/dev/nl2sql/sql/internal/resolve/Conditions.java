package dev.nl2sql.sql.internal.resolve;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ColumnPredicate;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Token;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads comparisons of columns from resolved expressions. */
final class Conditions {
  private final Resolution resolution;

  Conditions(Resolution resolution) {
    this.resolution = resolution;
  }

  static ColumnPredicate.@Nullable Operator operator(String sql) {
    return switch (sql) {
      case "=" -> ColumnPredicate.Operator.EQUAL;
      case "<>" -> ColumnPredicate.Operator.NOT_EQUAL;
      case "<" -> ColumnPredicate.Operator.LESS;
      case "<=" -> ColumnPredicate.Operator.LESS_OR_EQUAL;
      case ">" -> ColumnPredicate.Operator.GREATER;
      case ">=" -> ColumnPredicate.Operator.GREATER_OR_EQUAL;
      case "BETWEEN" -> ColumnPredicate.Operator.BETWEEN;
      case "NOT BETWEEN" -> ColumnPredicate.Operator.NOT_BETWEEN;
      case "IN" -> ColumnPredicate.Operator.IN;
      case "NOT IN" -> ColumnPredicate.Operator.NOT_IN;
      case "LIKE", "ILIKE" -> ColumnPredicate.Operator.LIKE;
      case "NOT LIKE", "NOT ILIKE" -> ColumnPredicate.Operator.NOT_LIKE;
      case "IS NULL" -> ColumnPredicate.Operator.IS_NULL;
      case "IS NOT NULL" -> ColumnPredicate.Operator.IS_NOT_NULL;
      default -> null;
    };
  }

  /**
   * Notes each conjunct of a WHERE or ON on whichever of {@code restricted} it removes rows from.
   */
  void restrict(Expr condition, List<TableUse> restricted, List<TableUse> block) {
    if (!(condition.bare() instanceof Expr.Operation operation)) {
      return;
    }
    if (operation.operator().equals("AND")) {
      operation.operands().forEach(conjunct -> restrict(conjunct, restricted, block));
      return;
    }
    read(
        operation,
        block,
        (field, found) -> {
          TableUse use = field.use();
          if (use != null
              && restricted.contains(use)
              && !use.matchedByNearness
              && !(use.optional && found.operator() == ColumnPredicate.Operator.IS_NULL)) {
            use.conditions.add(found);
          }
        });
  }

  /** Reads a comparison once for each side that is a column. */
  void read(Expr.Operation comparison, List<TableUse> block, BiConsumer<Field, Condition> found) {
    ColumnPredicate.Operator operator = operator(comparison.operator());
    if (operator == null) {
      return;
    }
    List<Expr> operands = comparison.operands();
    side(operands.get(0), operator, operands.subList(1, operands.size()), block, found);
    ColumnPredicate.Operator mirrored =
        switch (operator) {
          case EQUAL, NOT_EQUAL -> operator;
          case LESS -> ColumnPredicate.Operator.GREATER;
          case LESS_OR_EQUAL -> ColumnPredicate.Operator.GREATER_OR_EQUAL;
          case GREATER -> ColumnPredicate.Operator.LESS;
          case GREATER_OR_EQUAL -> ColumnPredicate.Operator.LESS_OR_EQUAL;
          default -> null;
        };
    if (mirrored != null) {
      side(operands.get(1), mirrored, operands.subList(0, 1), block, found);
    }
  }

  private void side(
      Expr subject,
      ColumnPredicate.Operator operator,
      List<Expr> others,
      List<TableUse> block,
      BiConsumer<Field, Condition> found) {
    Expr column = subject.bare();
    String function = "";
    if (column instanceof Expr.Cast cast) {
      function = "cast";
      column = cast.value();
    } else if (column instanceof Expr.Call call) {
      List<Expr> varying =
          call.arguments().stream().filter(argument -> varies(argument, block, false)).toList();
      function = call.name();
      column = varying.size() == 1 ? varying.get(0) : call;
    }
    Field field = resolution.bindings.get(column.bare());
    ColumnName origin = field == null ? null : field.origin();
    if (field == null || origin == null) {
      return;
    }
    List<Object> values = new ArrayList<>();
    others.forEach(other -> value(other).ifPresent(values::add));
    Field other = others.size() == 1 ? resolution.bindings.get(others.get(0).bare()) : null;
    boolean constant = others.stream().noneMatch(expr -> varies(expr, block, false));
    found.accept(
        field,
        new Condition(
            origin,
            function,
            operator,
            others,
            values.size() == others.size() ? List.copyOf(values) : List.of(),
            constant,
            other == null ? null : other.origin()));
  }

  private boolean varies(Node node, List<TableUse> block, boolean inSubquery) {
    Field field =
        node instanceof Expr.Reference reference ? resolution.bindings.get(reference) : null;
    if (field != null) {
      // Nothing says whose block a subquery's or a CTE's column belongs to, so it may vary.
      TableUse use = field.use();
      return !inSubquery || use == null || block.contains(use);
    }
    return node.children().stream()
        .anyMatch(child -> varies(child, block, inSubquery || node instanceof Expr.Subquery));
  }

  private Optional<Object> value(Expr operand) {
    Expr expr = operand.bare();
    if (expr instanceof Expr.Literal literal) {
      return value(literal.token());
    } else if (expr instanceof Expr.Operation sign
        && sign.operator().equals("-")
        && sign.operands().size() == 1) {
      return value(sign.operands().get(0))
          .filter(BigDecimal.class::isInstance)
          .map(number -> ((BigDecimal) number).negate());
    } else if (expr instanceof Expr.Cast cast
        && cast.types().size() == 1
        && cast.value() instanceof Expr.Literal literal) {
      try {
        String text = literal.token().value();
        return switch (cast.types().get(0)) {
          case "date" -> Optional.of(LocalDate.parse(text));
          case "timestamp" ->
              Optional.of(
                  text.length() == 10
                      ? LocalDate.parse(text).atStartOfDay()
                      : LocalDateTime.parse(text.replace(' ', 'T')));
          default -> Optional.empty();
        };
      } catch (DateTimeParseException e) {
        return Optional.empty();
      }
    }
    return Optional.ofNullable(resolution.strings.get(expr));
  }

  private static Optional<Object> value(Token token) {
    if (token.kind() == Token.Kind.STRING) {
      return Optional.of(token.value());
    } else if (token.is("TRUE") || token.is("FALSE")) {
      return Optional.of(token.is("TRUE"));
    } else if (token.kind() != Token.Kind.NUMBER || token.value().length() > 100) {
      return Optional.empty();
    }
    try {
      return Optional.of(new BigDecimal(token.value()));
    } catch (NumberFormatException exponentOutOfRange) {
      return Optional.empty();
    }
  }
}
