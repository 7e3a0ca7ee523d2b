package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.internal.syntax.Expr;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** Finds conditions that cannot mean what they were written to mean. */
final class ConditionChecks {
  private static final int MAX_COMPARISONS = 200;

  private final Outline outline;
  private final Experiments experiments;
  private final Consumer<Suspicion> found;

  ConditionChecks(Outline outline, Consumer<Suspicion> found) {
    this.outline = outline;
    this.experiments = new Experiments(outline);
    this.found = found;
  }

  void check(Block block) {
    contradictions(block);
    for (Expr.Operation operation : Trees.only(Expr.Operation.class, block.nodes)) {
      List<Expr> operands = operation.operands();
      switch (operation.operator()) {
        case "OR" -> ambiguous(operation);
        case "IN" -> readsOuterColumn(operation);
        case "NOT IN" -> {
          readsOuterColumn(operation);
          notIn(operation, operands, block);
        }
        case "NOT" -> notIn(operation, Trees.operands(operands.get(0), "IN"), block);
        default -> {
          if (Trees.COMPARISONS.contains(operation.operator())) {
            comparison(operation, block);
          }
        }
      }
      Comparison.in(operation, outline).forEach(this::partialDay);
    }
  }

  private void comparison(Expr.Operation comparison, Block block) {
    Expr left = comparison.operands().get(0);
    Expr right = comparison.operands().get(1);
    Ref column = outline.ref(left);
    List<Expr> all = Trees.operands(right, "ALL");
    if (Trees.isNull(left) || Trees.isNull(right)) {
      found.accept(
          Suspicion.of(
              Fault.IMPOSSIBLE_CONDITION,
              outline.quoted(comparison)
                  + " is never true: nothing equals or differs from NULL. Use IS NULL or IS NOT NULL."));
    } else if (column != null && column.equals(outline.ref(right))) {
      found.accept(
          Suspicion.of(
              Fault.INEFFECTIVE_CONDITION,
              outline.quoted(comparison) + " compares a column of one row with itself."));
    } else if (!all.isEmpty() && comparison.operator().equals("<>")) {
      notIn(comparison, List.of(left, all.get(0)), block);
    } else {
      manyRows(comparison, left, right, block);
      manyRows(comparison, right, left, block);
    }
  }

  private void manyRows(Expr.Operation comparison, Expr subject, Expr operand, Block block) {
    Block inner = outline.singleColumn(operand);
    if (inner != null
        && outline.dialect.has(SqlFeature.FIRST_ROW_SUBQUERIES)
        && !inner.yieldsOneRow()
        // An order says which row is meant.
        && inner.orderBy().isEmpty()
        && !outline.isCorrelated(inner)
        && (inner.opaque || !Dependencies.overall(outline, inner).free().isEmpty())) {
      List<Experiment> proof = new ArrayList<>(List.of(experiments.varies(inner)));
      if (comparison.operator().equals("=") && isConjunctOfWhere(comparison, block)) {
        // If no row has one of the other values, IN would give the same result.
        String missed =
            "(%1$s) IN %2$s AND (%1$s) <> %2$s"
                .formatted(outline.text(subject), outline.text(operand.bare()));
        proof.add(experiments.blockHasInstead(block, comparison, missed));
      }
      found.accept(
          Suspicion.of(
              Fault.SUBQUERY_MANY_ROWS,
              outline.quoted(operand) + " gives several values, and only the first is compared.",
              proof));
    }
  }

  private boolean isConjunctOfWhere(Expr condition, Block block) {
    return !outline.isCorrelated(block)
        && Trees.split(block.select.where(), "AND").stream()
            .anyMatch(conjunct -> conjunct.span().equals(condition.span()));
  }

  /** A name that the subquery's tables lack is silently taken from the query around it. */
  private void readsOuterColumn(Expr.Operation membership) {
    List<Expr> operands = membership.operands();
    Block inner = operands.size() == 2 ? outline.singleColumn(operands.get(1)) : null;
    Ref selected = inner == null ? null : outline.ref(inner.select.items().get(0).value());
    if (inner != null
        && selected != null
        && !inner.inputs.isEmpty()
        && selected.equals(outline.ref(operands.get(0)))) {
      found.accept(
          Suspicion.of(
              Fault.INEFFECTIVE_CONDITION,
              "The subquery on %s selects %s of the outer query, not a column of its own, so each row is compared with itself."
                  .formatted(inner.inputs.get(0), selected)));
    }
  }

  private void notIn(Expr.Operation test, List<Expr> operands, Block block) {
    if (operands.size() < 2) {
      return;
    }
    if (operands.stream().skip(1).anyMatch(Trees::isNull)) {
      found.accept(
          Suspicion.of(
              Fault.NOT_IN_WITH_NULLS,
              outline.quoted(test) + " lists NULL, so it is true of no row."));
      return;
    }
    Block inner = operands.size() == 2 ? outline.singleColumn(operands.get(1)) : null;
    if (inner == null || inner.inputs.isEmpty()) {
      return;
    }
    Expr value = inner.select.items().get(0).value();
    Ref ref = outline.ref(value);
    if (value instanceof Expr.Star
        || outline.isCorrelated(inner)
        || (ref != null
            && !ref.input().optional
            && ref.stored().filter(c -> !c.isNullable()).isPresent())) {
      return;
    }
    String isNull = "(" + outline.text(value) + ") IS NULL";
    Experiment inSubquery =
        inner.isGrouped() || inner.limit() != null
            ? experiments.exceeds(inner, "CASE WHEN " + isNull + " THEN 1 ELSE 0 END", 0)
            : experiments.blockHas(inner, isNull);
    boolean required =
        outline.isRoot(block)
            && block.filters.stream()
                .anyMatch(
                    filter ->
                        filter.condition().span().equals(test.span()) && block.requires(filter));
    found.accept(
        Suspicion.of(
                Fault.NOT_IN_WITH_NULLS,
                "The subquery of NOT IN gives a NULL for "
                    + (ref == null ? outline.quoted(value) : ref.toString())
                    + ", so the condition is true of no row.",
                inSubquery)
            .emptiesResultIf(required));
  }

  private void contradictions(Block block) {
    List<Comparison> tests =
        block.filters.stream()
            .filter(block::requires)
            .flatMap(filter -> Comparison.in(filter.condition(), outline).stream())
            .limit(MAX_COMPARISONS)
            .toList();
    for (int i = 0; i < tests.size(); i++) {
      Comparison one = tests.get(i);
      for (Comparison other : tests.subList(i + 1, tests.size())) {
        if (one.column().equals(other.column()) && (excludes(one, other) || excludes(other, one))) {
          String both =
              one.source().span().equals(other.source().span())
                  ? outline.quoted(one.source())
                  : "both "
                      + outline.quoted(one.source())
                      + " and "
                      + outline.quoted(other.source());
          found.accept(
              Suspicion.of(Fault.IMPOSSIBLE_CONDITION, "No single row can meet " + both + ".")
                  .emptiesResultIf(outline.isRoot(block)));
          return;
        }
      }
    }
  }

  private static boolean excludes(Comparison one, Comparison other) {
    if (one.enumerates() && !other.values().isEmpty()) {
      return one.values().size() <= MAX_COMPARISONS
          && one.values().stream()
              .allMatch(value -> other.admits(value).equals(Optional.of(false)));
    }
    return one.isLowerBound()
        && other.isUpperBound()
        && Comparison.order(one.values().get(0), other.values().get(0))
            .filter(order -> order > 0)
            .isPresent();
  }

  /** In {@code a = 1 OR a = 2 AND b = 3}, the condition on b was most likely meant for both. */
  private void ambiguous(Expr.Operation or) {
    List<Expr> branches = or.operands();
    for (int i = 0; i + 1 < branches.size(); i++) {
      List<Expr> before = unbracketed(branches.get(i));
      List<Expr> after = unbracketed(branches.get(i + 1));
      Expr left = before.get(before.size() - 1);
      Expr right = after.get(0);
      Expr alone = before.size() == 1 ? left : right;
      if ((before.size() == 1) != (after.size() == 1)
          && areAlternatives(left, right)
          && !subjects(before).equals(subjects(after))
          && Trees.operands(alone, "IS NULL").isEmpty()) {
        found.accept(
            Suspicion.of(
                Fault.AMBIGUOUS_OR,
                "AND binds before OR, so rows with "
                    + outline.quoted(alone)
                    + " escape the other conditions."));
        return;
      }
    }
  }

  /** With the same operands, as in {@code a < 5 OR a = 5 AND b < 3}, the second breaks a tie. */
  private boolean areAlternatives(Expr left, Expr right) {
    Set<Ref> subject = subjects(List.of(left));
    return subject.size() == 1
        && subject.equals(subjects(List.of(right)))
        && !operands(left).equals(operands(right));
  }

  private List<String> operands(Expr condition) {
    return condition.bare().children().stream().map(outline::canonical).toList();
  }

  private static List<Expr> unbracketed(Expr branch) {
    return branch instanceof Expr.Operation and && and.operator().equals("AND")
        ? and.operands()
        : List.of(branch);
  }

  private Set<Ref> subjects(List<Expr> conditions) {
    Set<Ref> refs = new HashSet<>();
    conditions.forEach(condition -> refs.addAll(outline.refs(Trees.within(condition))));
    return refs;
  }

  /** A date without a time is midnight, so a moment later in that day is beyond it. */
  private void partialDay(Comparison test) {
    if (!test.operator().equals("<=") && !test.operator().equals("=")) {
      return;
    }
    Optional<LocalDate> day = Texts.day(test.values().get(0));
    Optional<ColumnName> origin = outline.origin(test.subject());
    Column.Kind kind = origin.flatMap(outline::column).map(Column::kind).orElse(Column.Kind.OTHER);
    boolean text =
        kind == Column.Kind.TEXT
            || (kind == Column.Kind.DATE && outline.dialect.has(SqlFeature.TEXT_AFFINITY));
    if (day.isEmpty()
        || origin.isEmpty()
        || day.get().getYear() == 9999
        || !(text || kind == Column.Kind.TIMESTAMP)) {
      return;
    }
    Function<LocalDate, String> literal =
        date -> outline.dialect.literal(text ? date.toString() : date);
    String next = literal.apply(day.get().plusDays(1));
    String later =
        "%1$s > %2$s AND %1$s < %3$s"
            .formatted(experiments.name(origin.get()), literal.apply(day.get()), next);
    found.accept(
        Suspicion.of(
            Fault.PARTIAL_DAY,
            "%s has times of day, so %s leaves out rows of %s. That day ends before %s."
                .formatted(
                    Keys.label(origin.get()), outline.quoted(test.source()), day.get(), next),
            experiments.tableHas(origin.get(), later)));
  }
}
