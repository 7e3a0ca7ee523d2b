package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Query;
import dev.nl2sql.sql.internal.syntax.Span;
import dev.nl2sql.sql.internal.syntax.Window;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds orders that put the wrong rows first. */
final class OrderingChecks {
  private static final Set<String> RANKS =
      Set.of("row_number", "rank", "dense_rank", "first_value");
  private static final Set<String> KEEPS_NULL =
      Set.of("sum", "avg", "min", "max", "round", "abs", "date", "lower", "upper", "length");
  private static final int GLANCE = 10;
  private static final int SAMPLE = 1000;
  private static final int ALL = Integer.MAX_VALUE;

  /** A sort is doubted despite a few placeholders, such as n/a, among the numbers. */
  private static final double MOSTLY = 0.8;

  private static final double WHOLLY = 1;

  private final Outline outline;
  private final Keys keys;
  private final Experiments experiments;
  private final Consumer<Suspicion> found;

  OrderingChecks(Outline outline, Consumer<Suspicion> found) {
    this.outline = outline;
    this.keys = new Keys(outline.catalog);
    this.experiments = new Experiments(outline);
    this.found = found;
  }

  void check(Block block) {
    // One row has no order.
    if (!block.orderBy().isEmpty() && !(block.isGrouped() && block.select.groupBy().isEmpty())) {
      Query.SortKey first = block.orderBy().get(0);
      sorted(outline.spelledOut(first.value(), block), first.descending(), places(block), block);
      if (block.limit() != null) {
        nullsFirst(first, block, false);
      }
    }
    for (Node node : block.nodes) {
      if (node instanceof Expr.Call call) {
        Window window = call.window();
        if (window != null && RANKS.contains(call.name()) && !window.orderBy().isEmpty()) {
          Query.SortKey first = window.orderBy().get(0);
          sorted(first.value(), first.descending(), ALL, block);
          nullsFirst(first, block, true);
        } else if (Trees.isExtreme(call) && call.arguments().size() == 1) {
          extreme(call, block);
        }
      } else if (node instanceof Expr.Operation operation) {
        Comparison.in(operation, outline).forEach(this::compared);
      }
    }
  }

  /** Only the first {@code places} of the order show in the result. */
  private void sorted(Expr key, boolean descending, int places, Block block) {
    asText(
        key,
        "Sorting by " + outline.quoted(key),
        MOSTLY,
        values -> misplaces(values, descending, ALL),
        inBlock(key, block, values -> misplaces(values, descending, places)));
  }

  /** Returns how many of the rows that it reads a block shows, if that is plain to see. */
  private static int places(Block block) {
    return block.isGrouped() || block.select.distinct() ? ALL : block.firstRows().orElse(ALL);
  }

  private void extreme(Expr.Call call, Block block) {
    Expr column = call.arguments().get(0);
    boolean max = call.name().equals("max");
    // Each group has an extreme of its own, which any two values out of order may spoil.
    int places =
        block.select.groupBy().isEmpty() && call.window() == null && call.filter() == null
            ? 1
            : ALL;
    asText(
        column,
        outline.quoted(call),
        WHOLLY,
        values -> misplaces(values, max, block.filters.isEmpty() ? places : ALL),
        inBlock(column, block, values -> misplaces(values, max, places)));
  }

  /** Whether the first places go to other values as text than as numbers, where words come last. */
  private static boolean misplaces(List<String> values, boolean descending, int places) {
    Comparator<String> byText = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
    Comparator<BigDecimal> byNumber =
        descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
    List<BigDecimal> rightful =
        numbers(values).stream()
            .map(OrderingChecks::number)
            .sorted(byNumber)
            .limit(places)
            .toList();
    return !values.stream()
        .sorted(byText)
        .limit(rightful.size())
        .map(Texts::number)
        .toList()
        .equals(rightful.stream().map(Optional::of).toList());
  }

  /** A column that would mislead as a whole may not in the rows that this query reads. */
  private List<Experiment> inBlock(Expr column, Block block, Predicate<List<String>> misleads) {
    return outline.ref(column) == null || outline.isCorrelated(block)
        ? List.of()
        : List.of(
            experiments.values(
                block, column, SAMPLE, values -> values.size() == SAMPLE || misleads.test(values)));
  }

  private void compared(Comparison test) {
    if (!test.isLowerBound() && !test.isUpperBound()) {
      return;
    }
    Object value = test.values().get(0);
    Optional<BigDecimal> bound =
        Texts.number(value instanceof BigDecimal number ? number.toPlainString() : value);
    // Other engines turn the text into a number to compare it with one, or refuse to.
    if (bound.isPresent()
        && (value instanceof String || outline.dialect.has(SqlFeature.TEXT_AFFINITY))) {
      String written = value instanceof String text ? text : bound.get().toPlainString();
      asText(
          test.subject(),
          outline.quoted(test.source()),
          WHOLLY,
          values ->
              values.stream()
                  .anyMatch(
                      stored ->
                          Trees.holds(test.operator(), stored.compareTo(written))
                              != Trees.holds(
                                  test.operator(), number(stored).compareTo(bound.get()))),
          List.of());
    }
  }

  /** Suspects a use of a text column with this share of numbers, which {@code misleads} judges. */
  private void asText(
      Expr expr,
      String use,
      double share,
      Predicate<List<String>> misleads,
      List<Experiment> further) {
    Optional<ColumnName> column =
        outline
            .origin(expr)
            .filter(
                name ->
                    outline
                        .column(name)
                        .filter(stored -> stored.kind() == Column.Kind.TEXT)
                        .isPresent())
            .filter(name -> !keys.isKey(name));
    if (column.isEmpty()) {
      return;
    }
    List<Experiment> proof = new ArrayList<>();
    proof.add(
        experiments.values(
            column.get(), GLANCE, values -> values.isEmpty() || !numbers(values).isEmpty()));
    proof.add(
        experiments.values(
            column.get(),
            SAMPLE,
            values -> {
              List<String> numbers = numbers(values);
              return numbers.size() > 1
                  && numbers.size() >= share * values.size()
                  && misleads.test(numbers);
            }));
    proof.addAll(further);
    String detail =
        "%s compares text, but %s holds numbers, and as text 9 is more than 10."
            .formatted(use, Keys.label(column.get()));
    found.accept(Suspicion.of(Fault.NUMBERS_AS_TEXT, detail, proof).presumedIf(true));
  }

  private static List<String> numbers(List<String> values) {
    return values.stream().filter(value -> Texts.number(value).isPresent()).toList();
  }

  private static BigDecimal number(String text) {
    return Texts.number(text).orElseThrow();
  }

  private void nullsFirst(Query.SortKey key, Block block, boolean inWindow) {
    SqlFeature leads = key.descending() ? SqlFeature.NULLS_SORT_HIGH : SqlFeature.NULLS_SORT_LOW;
    Span modifiers = new Span(/* start= */ key.value().span().end(), key.span().end());
    if (!outline.dialect.has(leads)
        || outline.says(modifiers, "NULLS")
        || outline.isCorrelated(block)) {
      return;
    }
    Expr value = inWindow ? key.value().bare() : outline.spelledOut(key.value(), block);
    List<Expr> causes = new ArrayList<>();
    collectNullable(value, block, causes);
    if (causes.isEmpty()) {
      return;
    }
    List<Experiment> proof = new ArrayList<>();
    Ref only = causes.size() == 1 ? outline.ref(causes.get(0)) : null;
    if (only != null && only.input().table != null && !only.input().optional) {
      ColumnName column = new ColumnName(only.input().table.name(), only.column());
      proof.add(experiments.tableHas(column, experiments.name(column) + " IS NULL"));
    }
    boolean presumed = !proof.isEmpty() && !block.isGrouped();
    String isNull = "(" + outline.text(value) + ") IS NULL";
    proof.add(
        block.isGrouped()
            ? experiments.exceeds(block, "CASE WHEN " + isNull + " THEN 1 ELSE 0 END", 0)
            : experiments.blockHas(block, isNull));
    // A limit that is never reached picks no top rows, and the result is just a sorted list.
    block
        .firstRows()
        .filter(rows -> !inWindow && rows > 1 && rows <= SAMPLE)
        .ifPresent(rows -> proof.add(experiments.fills(block, rows)));
    found.accept(
        Suspicion.of(
                Fault.NULLS_FIRST,
                "Rows where "
                    + outline.quoted(value)
                    + " is NULL sort first here, and take the top places.",
                proof)
            .presumedIf(presumed));
  }

  /** Collects the parts of an expression that could make it NULL. */
  private void collectNullable(Expr operand, Block block, List<Expr> causes) {
    Expr expr = operand.bare();
    Ref ref = outline.ref(expr);
    if (ref != null) {
      if (mayBeNull(ref) && !excludesNull(ref, block)) {
        causes.add(expr);
      }
    } else if (expr instanceof Expr.Call call && call.name().equals("nullif")) {
      causes.add(expr);
    } else if (expr instanceof Expr.Cast
        || (expr instanceof Expr.Call call
            && KEEPS_NULL.contains(call.name())
            && call.window() == null)
        || (expr instanceof Expr.Operation operation
            && Set.of("+", "-", "*", "/").contains(operation.operator()))) {
      Trees.only(Expr.class, expr.children())
          .forEach(child -> collectNullable(child, block, causes));
    }
  }

  private static boolean mayBeNull(Ref ref) {
    Input input = ref.input();
    if (input.optional) {
      return true;
    } else if (input.table == null) {
      return !(input.outputs.get(ref.column()) instanceof Expr.Call call
          && call.name().equals("count"));
    }
    return !input.table.primaryKey().contains(ref.column())
        && ref.stored().filter(Column::isNullable).isPresent();
  }

  private boolean excludesNull(Ref ref, Block block) {
    return block.filters.stream()
        .filter(block::requires)
        .flatMap(filter -> Comparison.in(filter.condition(), outline).stream())
        .anyMatch(test -> test.column().equals(ref) && !test.operator().equals("IS NULL"));
  }
}
