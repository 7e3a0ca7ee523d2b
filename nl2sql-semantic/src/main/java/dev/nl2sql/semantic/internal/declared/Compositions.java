package dev.nl2sql.semantic.internal.declared;

import dev.nl2sql.semantic.internal.model.Composition;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.reading.Syntax;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.view.MetricOutline.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Works out whether a metric's formula adds up, or is a ratio, by trying it on numbers. */
final class Compositions {
  private final Function<Expr.Reference, Metric> metrics;

  /** A name for each of the formula's inputs; an aggregate of its own has an empty one. */
  private final List<String> inputs = new ArrayList<>();

  private boolean inputsAddUp = true;

  private Compositions(Function<Expr.Reference, Metric> metrics) {
    this.metrics = metrics;
  }

  static Composition of(
      Expr root, String sql, List<String> filters, Function<Expr.Reference, Metric> metrics) {
    Compositions reader = new Compositions(metrics);
    ToDoubleFunction<double[]> value = reader.read(root);
    String definition = filters.isEmpty() ? sql : sql + " where " + String.join(" and ", filters);
    // Under a filter of its own, its parts are no longer the metrics that they are named for.
    boolean named = filters.isEmpty() && !reader.inputs.contains("");
    List<String> inputs = List.copyOf(reader.inputs);
    if (reader.inputsAddUp && named && inputs.size() == 2) {
      ToDoubleFunction<double[]> swapped = at -> value.applyAsDouble(new double[] {at[1], at[0]});
      if (isRatio(value)) {
        return new Composition(definition, Kind.RATIO, inputs, value);
      } else if (isRatio(swapped)) {
        return new Composition(
            definition, Kind.RATIO, List.of(inputs.get(1), inputs.get(0)), swapped);
      }
    }
    Kind kind = Kind.OTHER;
    if (reader.inputsAddUp && isLinear(value, inputs.size())) {
      kind = Kind.ADDITIVE;
    } else if (root instanceof Expr.Call call && call.name().equals("count") && call.distinct()) {
      kind = Kind.DISTINCT_COUNT;
    }
    return named
        ? new Composition(definition, kind, inputs, value)
        : new Composition(definition, kind, List.of(), unused -> Double.NaN);
  }

  private static boolean isRatio(ToDoubleFunction<double[]> value) {
    double scale = value.applyAsDouble(new double[] {1, 1});
    return scale > 0
        && same(value.applyAsDouble(new double[] {3, 7}), scale * 3 / 7)
        && same(value.applyAsDouble(new double[] {11, 2}), scale * 11 / 2);
  }

  private static boolean isLinear(ToDoubleFunction<double[]> value, int size) {
    double[] one = IntStream.range(0, size).mapToDouble(i -> Math.sqrt(i + 2)).toArray();
    double[] other = IntStream.range(0, size).mapToDouble(i -> 7 * Math.log(i * i + 3)).toArray();
    double[] both = IntStream.range(0, size).mapToDouble(i -> one[i] + other[i]).toArray();
    return same(value.applyAsDouble(both), value.applyAsDouble(one) + value.applyAsDouble(other));
  }

  private static boolean same(double one, double other) {
    return Math.abs(one - other) <= 1e-9 * Math.abs(other);
  }

  private ToDoubleFunction<double[]> read(Expr written) {
    Expr expr = written.bare();
    if (expr instanceof Expr.Reference name) {
      Metric part = metrics.apply(name);
      return input(part.name(), part.composition().kind() == Kind.ADDITIVE);
    } else if (expr instanceof Expr.Call call && Syntax.aggregates(call)) {
      return input("", !call.distinct() && List.of("sum", "count").contains(call.name()));
    } else if (expr instanceof Expr.Literal literal
        && literal.token().value().matches("\\d+\\.?\\d*|\\.\\d+")) {
      double constant = Double.parseDouble(literal.token().value());
      return unused -> constant;
    } else if (expr instanceof Expr.Cast cast) {
      return read(cast.value());
    } else if (expr instanceof Expr.Call call && onlyTidies(call)) {
      return read(call.arguments().get(0));
    } else if (expr instanceof Expr.Operation operation
        && List.of("+", "-", "*", "/").contains(operation.operator())) {
      List<ToDoubleFunction<double[]>> operands =
          operation.operands().stream().map(this::read).toList();
      return at -> apply(operation.operator(), operands, at);
    }
    Syntax.walk(expr, node -> !Syntax.aggregates(node)).stream()
        .filter(node -> node instanceof Expr.Reference || Syntax.aggregates(node))
        .forEach(node -> read((Expr) node));
    return unused -> Double.NaN;
  }

  /** Rounding and guards against NULL and zero do not change what kind of figure it is. */
  private static boolean onlyTidies(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    return switch (call.name()) {
      case "round" -> !arguments.isEmpty();
      case "nullif", "coalesce" ->
          arguments.size() == 2 && Syntax.integer(arguments.get(1)).equals(Optional.of(0));
      default -> false;
    };
  }

  private ToDoubleFunction<double[]> input(String name, boolean addsUp) {
    inputsAddUp &= addsUp;
    if (name.isEmpty() || !inputs.contains(name)) {
      inputs.add(name);
    }
    int index = inputs.lastIndexOf(name);
    return at -> at[index];
  }

  private static double apply(
      String operator, List<ToDoubleFunction<double[]>> operands, double[] at) {
    double result = operands.get(0).applyAsDouble(at);
    if (operands.size() == 1) {
      return operator.equals("-") ? -result : result;
    }
    for (ToDoubleFunction<double[]> operand : operands.subList(1, operands.size())) {
      double next = operand.applyAsDouble(at);
      result =
          switch (operator) {
            case "+" -> result + next;
            case "-" -> result - next;
            case "*" -> result * next;
            default -> next == 0 ? Double.NaN : result / next;
          };
    }
    return result;
  }
}
