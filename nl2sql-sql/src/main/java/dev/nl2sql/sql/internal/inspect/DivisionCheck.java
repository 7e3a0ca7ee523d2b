package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Span;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Finds ratios of integers on engines that drop their fraction. */
final class DivisionCheck {
  /** What is known of a value's type, from the least sure to be an integer. */
  private enum Type {
    OTHER,
    /** A sum of 64-bit integers, which some engines widen to a decimal. */
    SUM_OF_LONGS,
    LONG,
    INT;

    Type with(Type other) {
      return compareTo(other) <= 0 ? this : other;
    }
  }

  private static final Set<String> ROUNDS_DOWN = Set.of("floor", "trunc", "truncate");
  private static final Set<String> INTEGER_TYPES =
      Set.of("int", "integer", "smallint", "int2", "int4");
  private static final Set<String> LONG_TYPES = Set.of("bigint", "int8", "bigserial");
  private static final Experiment SUMS_STAY_INTEGERS =
      Experiment.findsRow(
          "SELECT 1 FROM (SELECT SUM(n) AS s FROM (SELECT CAST(1 AS BIGINT) AS n) a) b WHERE s / 2 = 0",
          false);

  private final Outline outline;
  private final Consumer<Suspicion> found;
  private final IdentityHashMap<Expr, Type> types = new IdentityHashMap<>();

  DivisionCheck(Outline outline, Consumer<Suspicion> found) {
    this.outline = outline;
    this.found = found;
  }

  void check(Block block) {
    if (!outline.dialect.has(SqlFeature.INTEGER_DIVISION)) {
      return;
    }
    List<Span> meant = new ArrayList<>();
    for (Node node : block.nodes) {
      if (node instanceof Expr.Call call
          && ROUNDS_DOWN.contains(call.name())
          && call.arguments().size() == 1) {
        meant.add(call.arguments().get(0).bare().span());
      } else if (node instanceof Expr.Cast cast && type(cast) != Type.OTHER) {
        meant.add(cast.value().bare().span());
      } else if (node instanceof Expr.Operation operation) {
        List<Expr> operands = operation.operands();
        if (operation.operator().equals("*") && operands.size() == 2) {
          // x / 10 * 10 makes buckets.
          List<Expr> inner = Trees.operands(operands.get(0), "/");
          if (inner.size() == 2
              && outline.canonical(inner.get(1)).equals(outline.canonical(operands.get(1)))) {
            meant.add(operands.get(0).bare().span());
          }
        } else if (operation.operator().equals("/") && !meant.contains(operation.span())) {
          division(operation);
        }
      }
    }
  }

  private void division(Expr.Operation division) {
    Expr dividend = division.operands().get(0);
    Expr divisor = division.operands().get(1);
    Type type = type(dividend).with(type(divisor));
    if (type == Type.OTHER || !isRatio(dividend, divisor)) {
      return;
    }
    String detail = outline.quoted(division) + " divides integers, which drops the fraction.";
    found.accept(
        type == Type.SUM_OF_LONGS
            ? Suspicion.of(Fault.INTEGER_DIVISION, detail, SUMS_STAY_INTEGERS)
            : Suspicion.of(Fault.INTEGER_DIVISION, detail));
  }

  /** Dividing a row's value by a constant is how decades, quarters and whole hours are made. */
  private boolean isRatio(Expr dividend, Expr divisor) {
    if (outline.literal(divisor).isEmpty()) {
      return true;
    }
    // (COUNT(*) + 1) / 2 is the position of a median.
    return dividend.bare() instanceof Expr.Call call
        && Trees.isAggregate(call)
        && (call.name().equals("sum")
            || (call.name().equals("count") && !outline.text(divisor).equals("2")));
  }

  private Type type(Expr operand) {
    Expr expr = operand.bare();
    Type known = types.get(expr);
    if (known == null) {
      // A recursive query's column is defined by itself.
      types.put(expr, Type.OTHER);
      known = infer(expr);
      types.put(expr, known);
    }
    return known;
  }

  private Type infer(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return literal.token().is("NULL") || literal.token().text().matches("\\d{1,9}")
          ? Type.INT
          : Type.OTHER;
    } else if (expr instanceof Expr.Reference) {
      return column(expr);
    } else if (expr instanceof Expr.Cast cast) {
      String name = cast.types().size() == 1 ? cast.types().get(0) : "";
      return INTEGER_TYPES.contains(name)
          ? Type.INT
          : LONG_TYPES.contains(name) ? Type.LONG : Type.OTHER;
    } else if (expr instanceof Expr.Case choice) {
      return all(Trees.only(Expr.class, Node.all(choice.results(), choice.otherwise())));
    } else if (expr instanceof Expr.Call call) {
      return call(call);
    } else if (expr instanceof Expr.Operation operation) {
      return Set.of("+", "-", "*", "/", "%").contains(operation.operator())
          ? all(operation.operands())
          : Trees.COMPARISONS.contains(operation.operator()) ? Type.INT : Type.OTHER;
    }
    Block inner = outline.singleColumn(expr);
    return inner == null ? Type.OTHER : type(inner.select.items().get(0).value());
  }

  private Type column(Expr reference) {
    Optional<Column> stored = outline.origin(reference).flatMap(outline::column);
    if (stored.isPresent()) {
      String name = Names.lower(stored.get().type());
      return stored.get().kind() != Column.Kind.INTEGER
          ? Type.OTHER
          : LONG_TYPES.contains(name) ? Type.LONG : Type.INT;
    }
    Ref ref = outline.ref(reference);
    Expr definition =
        ref == null || outline.block(ref.input().query) == null
            ? null
            : ref.input().outputs.get(ref.column());
    return definition == null ? Type.OTHER : type(definition);
  }

  private Type call(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    return switch (call.name()) {
      case "count", "count_if" -> Type.LONG;
      case "sum" -> {
        Type added = all(arguments);
        yield added == Type.INT ? Type.LONG : added.with(Type.SUM_OF_LONGS);
      }
      case "min", "max", "abs", "coalesce", "ifnull", "nullif", "greatest", "least" ->
          all(arguments);
      case "if", "iif" -> arguments.size() == 3 ? all(arguments.subList(1, 3)) : Type.OTHER;
      case "lag", "lead" -> arguments.size() == 1 ? all(arguments) : Type.OTHER;
      default -> Type.OTHER;
    };
  }

  private Type all(List<Expr> operands) {
    return operands.stream().map(this::type).reduce(Type::with).orElse(Type.OTHER);
  }
}
