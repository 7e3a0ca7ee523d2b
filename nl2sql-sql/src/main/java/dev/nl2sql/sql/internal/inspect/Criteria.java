package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Span;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Lists what a query compares its columns with. */
final class Criteria {
  private static final Set<String> NORMALISERS = Set.of("lower", "upper", "trim");
  private static final Set<String> TESTS =
      Set.of(
          "IN",
          "EXISTS",
          "BETWEEN",
          "LIKE",
          "ILIKE",
          "GLOB",
          "REGEXP",
          "IS NULL",
          "IS TRUE",
          "IS FALSE",
          "IS",
          "IS DISTINCT FROM");

  private final Outline outline;

  Criteria(Outline outline) {
    this.outline = outline;
  }

  List<SoughtValue> soughtValues() {
    Set<SoughtValue> sought = new LinkedHashSet<>();
    for (Block block : outline.blocks) {
      Set<Span> required = new HashSet<>();
      if (outline.isRoot(block)) {
        block.filters.stream()
            .filter(block::requires)
            .forEach(filter -> required.add(filter.condition().span()));
      }
      for (Expr.Operation test : Trees.only(Expr.Operation.class, block.nodes)) {
        List<Expr> sides = test.operands();
        String operator = test.operator();
        boolean single = required.contains(test.span()) && sides.size() == 2;
        if (Set.of("=", "<>", "IN", "NOT IN").contains(operator)
            || ((operator.equals("LIKE") || operator.equals("ILIKE")) && sides.size() == 2)) {
          sides.stream()
              .skip(1)
              .forEach(side -> sought(sides.get(0), operator, side, single).ifPresent(sought::add));
        }
        if (operator.equals("=") || operator.equals("<>")) {
          sought(sides.get(1), operator, sides.get(0), single).ifPresent(sought::add);
        }
      }
    }
    return List.copyOf(sought);
  }

  private Optional<SoughtValue> sought(
      Expr subject, String operator, Expr other, boolean required) {
    Expr.Call wrapper =
        subject.bare() instanceof Expr.Call call
                && NORMALISERS.contains(call.name())
                && call.arguments().size() == 1
            ? call
            : null;
    Optional<ColumnName> column =
        outline.origin(wrapper == null ? subject : wrapper.arguments().get(0));
    Optional<Object> value = outline.literal(other);
    if (column.isEmpty()
        || value.isEmpty()
        || value.get() instanceof Boolean
        || other.bare() instanceof Expr.Cast) {
      return Optional.empty();
    }
    boolean negated = operator.equals("<>") || operator.equals("NOT IN");
    return Optional.of(
        new SoughtValue(
            column.get(),
            wrapper == null ? "" : wrapper.name().toUpperCase(Locale.ROOT),
            operator.endsWith("LIKE") ? operator : "=",
            value.get(),
            negated,
            required && !negated));
  }

  List<Criterion> all() {
    List<Criterion> criteria = new ArrayList<>();
    for (Block block : outline.blocks) {
      List<Expr> selecting = new ArrayList<>(Trees.split(block.select.having(), "AND"));
      block.filters.forEach(filter -> selecting.add(filter.condition()));
      Set<Span> inFilters = new HashSet<>();
      for (Expr condition : selecting) {
        Trees.within(condition).forEach(node -> inFilters.add(node.span()));
        // A boolean column is a condition by itself.
        Expr flag = Trees.operands(condition, "NOT").stream().findFirst().orElse(condition);
        if (outline.ref(flag) != null) {
          criteria.add(
              new Criterion(
                  outline.quoted(condition), outline.lineage(flag), List.of(), false, true));
        }
      }
      for (Expr.Operation test : Trees.only(Expr.Operation.class, block.nodes)) {
        String operator = test.operator().replace("NOT ", "").replace(" NOT", "");
        if ((Trees.COMPARISONS.contains(operator) || TESTS.contains(operator))
            && !isJoin(test)
            && !isConstant(test)) {
          criteria.add(criterion(test, inFilters.contains(test.span())));
        }
      }
    }
    return criteria;
  }

  private boolean isJoin(Expr.Operation test) {
    return test.operator().equals("=")
        && test.operands().stream().noneMatch(side -> outline.lineage(side).isEmpty());
  }

  private static boolean isConstant(Expr.Operation test) {
    return Trees.within(test).stream()
        .noneMatch(
            node ->
                node instanceof Expr.Reference
                    || node instanceof Expr.Subquery
                    || Trees.isAggregate(node));
  }

  private Criterion criterion(Expr.Operation test, boolean selectsRows) {
    List<String> literals = new ArrayList<>();
    for (Expr side : test.operands()) {
      if (outline.lineage(side).isEmpty()) {
        Trees.only(Expr.class, Trees.within(side)).stream()
            .filter(expr -> expr.children().isEmpty())
            .flatMap(expr -> outline.literal(expr).stream())
            .filter(value -> !(value instanceof Boolean))
            .forEach(
                value ->
                    literals.add(
                        value instanceof BigDecimal number
                            ? number.toPlainString()
                            : value.toString()));
      }
    }
    boolean hasSubquery = !Trees.only(Expr.Subquery.class, Trees.within(test)).isEmpty();
    return new Criterion(
        outline.quoted(test), outline.lineage(test), literals, hasSubquery, selectsRows);
  }
}
