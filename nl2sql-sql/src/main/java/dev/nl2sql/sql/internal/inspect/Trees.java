package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads shapes from the syntax tree. */
final class Trees {
  static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=");
  private static final Set<String> AGGREGATES =
      Set.of(
          ("count sum avg min max total group_concat string_agg listagg array_agg any_value"
                  + " arbitrary median mode stddev stddev_pop stddev_samp std variance var_pop"
                  + " var_samp bit_and bit_or bit_xor bool_and bool_or every count_if min_by max_by"
                  + " arg_min arg_max approx_distinct approx_percentile percentile percentile_cont"
                  + " percentile_disc corr json_agg jsonb_agg json_arrayagg json_objectagg"
                  + " json_group_array json_group_object jsonb_group_array jsonb_group_object")
              .split(" ", -1));

  private Trees() {}

  /** Returns the operands if the expression applies this operator, else nothing. */
  static List<Expr> operands(Expr expr, String operator) {
    return expr.bare() instanceof Expr.Operation operation && operation.operator().equals(operator)
        ? operation.operands()
        : List.of();
  }

  /** Splits a condition at each AND, or each OR, however they are nested. */
  static List<Expr> split(@Nullable Expr condition, String connective) {
    if (condition == null) {
      return List.of();
    }
    List<Expr> operands = operands(condition, connective);
    if (operands.isEmpty()) {
      return List.of(condition.bare());
    }
    List<Expr> parts = new ArrayList<>();
    operands.forEach(operand -> parts.addAll(split(operand, connective)));
    return parts;
  }

  /** Returns a node and all beneath it, short of subqueries. */
  static List<Node> within(Node root) {
    return collect(root, node -> !(node instanceof Query));
  }

  /** Returns a node and all beneath it. */
  static List<Node> throughout(Node root) {
    return collect(root, node -> true);
  }

  /** Returns a node and all beneath it in the order of the text, less what is not entered. */
  static List<Node> collect(Node root, Predicate<Node> enters) {
    List<Node> nodes = new ArrayList<>();
    collect(root, enters, nodes);
    return nodes;
  }

  private static void collect(Node node, Predicate<Node> enters, List<Node> nodes) {
    if (enters.test(node)) {
      nodes.add(node);
      node.children().forEach(child -> collect(child, enters, nodes));
    }
  }

  static <T> List<T> only(Class<T> type, List<? extends Node> nodes) {
    List<T> kept = new ArrayList<>();
    for (Node node : nodes) {
      if (type.isInstance(node)) {
        kept.add(type.cast(node));
      }
    }
    return kept;
  }

  /** SQLite's MIN and MAX of several arguments are plain functions. */
  static boolean isAggregate(Node node) {
    return node instanceof Expr.Call call
        && call.window() == null
        && AGGREGATES.contains(call.name())
        && !(isExtreme(call) && call.arguments().size() > 1);
  }

  static boolean isExtreme(Expr.Call call) {
    return call.name().equals("min") || call.name().equals("max");
  }

  /** Whether it is {@code COUNT(*)} or {@code COUNT(1)}. */
  static boolean countsRows(Expr.Call call) {
    return call.name().equals("count")
        && call.filter() == null
        && call.arguments().stream()
            .allMatch(
                argument ->
                    argument instanceof Expr.Star
                        || argument instanceof Expr.Keyword
                        || argument instanceof Expr.Literal);
  }

  static boolean isNull(Expr expr) {
    return expr.bare() instanceof Expr.Literal literal && literal.token().is("NULL");
  }

  static boolean contains(Span outer, Span inner) {
    return outer.start() <= inner.start() && inner.end() <= outer.end();
  }

  /** Returns the operator that says the same with its sides swapped. */
  static String mirrored(String comparison) {
    return switch (comparison) {
      case "<" -> ">";
      case "<=" -> ">=";
      case ">" -> "<";
      case ">=" -> "<=";
      default -> comparison;
    };
  }

  /** Whether a comparison holds of two values whose {@code compareTo} gave {@code order}. */
  static boolean holds(String comparison, int order) {
    return switch (comparison) {
      case "=" -> order == 0;
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      case ">=" -> order >= 0;
      default -> order != 0;
    };
  }
}
