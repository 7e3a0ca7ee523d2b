package dev.nl2sql.semantic.internal.reading;

import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Parsed;
import dev.nl2sql.sql.internal.syntax.Parser;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Refusal;
import dev.nl2sql.sql.internal.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Parses and walks portable SQL. */
public final class Syntax {
  /** The aggregates that a metric may be made of. */
  public static final Set<String> AGGREGATES =
      Set.of(
          "count",
          "sum",
          "avg",
          "min",
          "max",
          "stddev",
          "stddev_samp",
          "stddev_pop",
          "variance",
          "var_samp",
          "var_pop");

  /** Makes a call of a metric's name, so that FILTER can follow. */
  public static final String MEASURE = "measure";

  private static final Set<String> OTHER_AGGREGATES =
      Set.of(
          "string_agg",
          "listagg",
          "group_concat",
          "array_agg",
          "bool_and",
          "bool_or",
          "every",
          "median");
  private static final int MAX_NESTING = 100;

  private Syntax() {}

  /** Parses a query, or throws {@link Refusal}. */
  public static Parsed<Query> query(String sql) {
    return query(sql, Parser.PORTABLE);
  }

  /** Parses a query in an engine's dialect, or throws {@link Refusal}. */
  public static Parsed<Query> query(String sql, Dialect dialect) {
    return Parser.query(sql, dialect, MAX_NESTING);
  }

  /** Parses an expression, or throws a {@link Fault}. */
  public static Parsed<Expr> expression(String sql) {
    try {
      return Parser.expression(sql, Parser.PORTABLE, MAX_NESTING);
    } catch (Refusal refusal) {
      throw Fault.invalid(refusal.in(sql).message());
    }
  }

  /** Whether a node turns many rows into one value. */
  public static boolean aggregates(Node node) {
    return node instanceof Expr.Call call
        && call.window() == null
        && (AGGREGATES.contains(call.name())
            || OTHER_AGGREGATES.contains(call.name())
            || call.name().equals(MEASURE));
  }

  /** Returns a node and those beneath it, down to where {@code enter} says no. */
  public static List<Node> walk(Node root, Predicate<Node> enter) {
    List<Node> nodes = new ArrayList<>(List.of(root));
    for (int i = 0; i < nodes.size(); i++) {
      if (enter.test(nodes.get(i))) {
        nodes.addAll(nodes.get(i).children());
      }
    }
    return nodes;
  }

  /** Returns the operands of a chain of ANDs. */
  public static List<Expr> conjuncts(Expr condition) {
    return condition.bare() instanceof Expr.Operation operation
            && operation.operator().equals("AND")
        ? operation.operands().stream().flatMap(operand -> conjuncts(operand).stream()).toList()
        : List.of(condition.bare());
  }

  /** Returns the value of a string literal. */
  public static Optional<String> string(Expr expression) {
    return expression.bare() instanceof Expr.Literal literal
            && literal.token().kind() == Token.Kind.STRING
        ? Optional.of(literal.token().value())
        : Optional.empty();
  }

  /** Returns the value of a small whole literal. */
  public static Optional<Integer> integer(Expr expression) {
    return expression.bare() instanceof Expr.Literal literal
            && literal.token().kind() == Token.Kind.NUMBER
            && literal.token().value().matches("\\d{1,6}")
        ? Optional.of(Integer.valueOf(literal.token().value()))
        : Optional.empty();
  }

  /** Returns a unit such as {@code MONTH} or {@code 'month'} in lower case, or "". */
  static String unit(Expr expression) {
    return (expression instanceof Expr.Keyword keyword
            ? keyword.word()
            : string(expression).orElse(""))
        .toLowerCase(Locale.ROOT);
  }
}
