package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** Tells whether every reading of a table is restricted as its owner demands. */
final class Requirements {
  private final Outline outline;

  Requirements(Outline outline) {
    this.outline = outline;
  }

  boolean filters(ColumnName column) {
    return everyReading(
        column.table(),
        (block, input) ->
            isFiltered(input.column(column.column()), block, new HashSet<>())
                || conditionsAbove(input, block).stream()
                    .anyMatch(condition -> narrows(condition, column)));
  }

  /** The rule is the WHERE clause of a query on the table alone. */
  boolean obeys(TableName table, Outline rule) {
    Block source = rule.blocks.get(0);
    return everyReading(
        table,
        (block, input) -> {
          List<Expr> conditions = conditionsOn(input, block);
          conditions.addAll(conditionsAbove(input, block));
          return source.filters.stream()
              .allMatch(
                  demanded ->
                      conditions.stream()
                          .anyMatch(condition -> implies(condition, demanded.condition(), rule)));
        });
  }

  private boolean everyReading(TableName table, BiPredicate<Block, Input> complies) {
    return outline.blocks.stream()
        .allMatch(
            block ->
                block.inputs.stream()
                    .filter(input -> input.table != null && input.table.name().equals(table))
                    .allMatch(input -> complies.test(block, input)));
  }

  /** Returns the conditions that name only this input and that each of its rows must meet. */
  private List<Expr> conditionsOn(Input input, Block block) {
    List<Expr> conditions = new ArrayList<>();
    for (Block.Filter filter : block.filters) {
      if (filter.restricts().contains(input)
          && outline.refs(Trees.within(filter.condition())).stream()
              .allMatch(ref -> ref.input() == input)) {
        conditions.add(filter.condition());
      }
    }
    return conditions;
  }

  /** Returns the conditions that other blocks put on a subquery that passes the input's rows on. */
  private List<Expr> conditionsAbove(Input input, Block block) {
    List<Expr> conditions = new ArrayList<>();
    for (Block other : outline.blocks) {
      for (Input reader : other.inputs) {
        if (reader.query != null && Trees.contains(reader.query.span(), block.span())) {
          for (Expr condition : conditionsOn(reader, other)) {
            if (input.table != null
                && outline.lineage(condition).stream()
                    .allMatch(
                        column ->
                            input.table != null && column.table().equals(input.table.name()))) {
              conditions.add(condition);
            }
          }
        }
      }
    }
    return conditions;
  }

  /** A filter on one side of an inner join's equality filters the other side too. */
  private boolean isFiltered(Ref ref, Block block, Set<Ref> seen) {
    if (!seen.add(ref)) {
      return false;
    }
    Table table = ref.input().table;
    if (table != null) {
      ColumnName column = new ColumnName(table.name(), ref.column());
      if (conditionsOn(ref.input(), block).stream()
          .anyMatch(condition -> narrows(condition, column))) {
        return true;
      }
    }
    for (Block.Filter filter : block.filters) {
      if (filter.restricts().contains(ref.input()) && boundsBy(filter.condition(), ref)) {
        return true;
      }
    }
    for (Block.Link link : block.links) {
      Ref other =
          link.left().equals(ref) ? link.right() : link.right().equals(ref) ? link.left() : null;
      if (other != null
          && (!other.input().optional || ref.input().optional)
          && (!block.inputs.contains(other.input())
              || other.input().table == null
              || isFiltered(other, block, seen))) {
        return true;
      }
    }
    return false;
  }

  /** Whether the column is held in a range that another input supplies, as a period's bounds. */
  private boolean boundsBy(Expr condition, Ref ref) {
    return condition instanceof Expr.Operation test
        && Set.of("BETWEEN", "<", "<=", ">", ">=").contains(test.operator())
        && ref.equals(outline.ref(test.operands().get(0)))
        && outline.refs(Trees.within(test)).stream()
                .filter(named -> named.input() == ref.input())
                .count()
            == 1;
  }

  /** Whether a condition picks some values of the column, and does not merely leave some out. */
  private boolean narrows(Expr condition, ColumnName column) {
    if (!(condition.bare() instanceof Expr.Operation test)) {
      return outline.origin(condition).equals(Optional.of(column));
    }
    return switch (test.operator()) {
      case "AND" -> test.operands().stream().anyMatch(part -> narrows(part, column));
      case "OR" -> test.operands().stream().allMatch(part -> narrows(part, column));
      case "NOT" -> outline.origin(test.operands().get(0)).equals(Optional.of(column));
      case "=",
          "<",
          "<=",
          ">",
          ">=",
          "IN",
          "BETWEEN",
          "LIKE",
          "ILIKE",
          "IS NULL",
          "IS TRUE",
          "IS FALSE" ->
          test.operands().stream().filter(side -> !outline.lineage(side).isEmpty()).count() == 1
              && outline.lineage(test).contains(column);
      default -> false;
    };
  }

  private boolean implies(Expr condition, Expr demanded, Outline rule) {
    if (outline
        .canonical(condition, this::bareName)
        .equals(rule.canonical(demanded, this::bareName))) {
      return true;
    }
    List<Expr> alternatives = Trees.split(condition, "OR");
    List<Expr> parts = Trees.split(condition, "AND");
    List<Expr> allowed = Trees.split(demanded, "OR");
    if (alternatives.size() > 1) {
      return alternatives.stream().allMatch(branch -> implies(branch, demanded, rule));
    } else if (parts.size() > 1) {
      return parts.stream().anyMatch(part -> implies(part, demanded, rule));
    } else if (allowed.size() > 1) {
      return allowed.stream().anyMatch(branch -> implies(condition, branch, rule));
    }
    List<Comparison> given = comparisons(condition, outline);
    List<Comparison> wanted = comparisons(demanded, rule);
    return !wanted.isEmpty()
        && (wanted.size() == 2 || Trees.operands(demanded, "BETWEEN").isEmpty())
        && wanted.stream().allMatch(want -> given.stream().anyMatch(have -> implies(have, want)));
  }

  /** Also reads {@code flag}, {@code NOT flag} and {@code flag IS FALSE} as equalities. */
  private static List<Comparison> comparisons(Expr condition, Outline home) {
    Expr expr = condition.bare();
    String operator = expr instanceof Expr.Operation operation ? operation.operator() : "";
    Expr subject =
        expr instanceof Expr.Operation operation
                && Set.of("NOT", "IS TRUE", "IS FALSE").contains(operator)
            ? operation.operands().get(0)
            : expr;
    Ref flag = home.ref(subject);
    if (flag != null) {
      Expr.Operation source = new Expr.Operation(expr.span(), "=", List.of(subject));
      boolean truth = operator.isEmpty() || operator.equals("IS TRUE");
      return List.of(new Comparison(source, subject, flag, "=", List.of(bit(truth))));
    }
    return Comparison.in(expr, home).stream()
        .map(
            test ->
                new Comparison(
                    test.source(),
                    test.subject(),
                    test.column(),
                    test.operator(),
                    test.values().stream()
                        .map(value -> value instanceof Boolean truth ? bit(truth) : value)
                        .toList()))
        .toList();
  }

  private static Object bit(boolean truth) {
    return truth ? BigDecimal.ONE : BigDecimal.ZERO;
  }

  private boolean implies(Comparison have, Comparison want) {
    if (!bareName(have.column()).equals(bareName(want.column()))) {
      return false;
    } else if (have.values().isEmpty() || want.values().isEmpty()) {
      return have.operator().equals(want.operator())
          || (want.operator().equals("IS NOT NULL") && !have.values().isEmpty());
    } else if (have.enumerates()) {
      return have.values().stream().allMatch(value -> want.admits(value).orElse(false));
    } else if (want.operator().equals("<>") || want.operator().equals("NOT IN")) {
      return want.values().stream().noneMatch(value -> have.admits(value).orElse(true));
    }
    Object bound = have.values().get(0);
    return ((have.isLowerBound() && want.isLowerBound())
            || (have.isUpperBound() && want.isUpperBound()))
        && (want.admits(bound).orElse(false)
            || (have.operator().equals(want.operator()) && bound.equals(want.values().get(0))));
  }

  private String bareName(Ref ref) {
    return Names.key(ref.column(), outline.dialect);
  }
}
