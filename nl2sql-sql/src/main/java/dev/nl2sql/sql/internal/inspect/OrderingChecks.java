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
import java.util.Collections;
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
    if (!block.orderBy().isEmpty()) {
      Query.SortKey first = block.orderBy().get(0);
      sorted(outline.spelledOut(first.value(), block));
      if (block.limit() != null) {
        nullsFirst(first, block, false);
      }
    }
    for (Node node : block.nodes) {
      if (node instanceof Expr.Call call) {
        Window window = call.window();
        if (window != null && RANKS.contains(call.name()) && !window.orderBy().isEmpty()) {
          sorted(window.orderBy().get(0).value());
          nullsFirst(window.orderBy().get(0), block, true);
        } else if (Trees.isExtreme(call) && call.arguments().size() == 1) {
          extreme(call);
        }
      } else if (node instanceof Expr.Operation operation) {
        Comparison.in(operation, outline).forEach(this::compared);
      }
    }
  }

  private void sorted(Expr key) {
    asText(
        key,
        "Sorting by " + outline.quoted(key),
        MOSTLY,
        values -> {
          List<BigDecimal> inTextOrder =
              values.stream().sorted().map(OrderingChecks::number).toList();
          return !inTextOrder.equals(inTextOrder.stream().sorted().toList());
        });
  }

  private void extreme(Expr.Call call) {
    Comparator<String> byText = Comparator.naturalOrder();
    Comparator<String> byNumber = Comparator.comparing(OrderingChecks::number);
    boolean max = call.name().equals("max");
    asText(
        call.arguments().get(0),
        outline.quoted(call),
        WHOLLY,
        values ->
            byNumber.compare(
                    Collections.max(values, max ? byText : byText.reversed()),
                    Collections.max(values, max ? byNumber : byNumber.reversed()))
                != 0);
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
                                  test.operator(), number(stored).compareTo(bound.get()))));
    }
  }

  /** Suspects a use of a text column with this share of numbers, which {@code misleads} judges. */
  private void asText(Expr expr, String use, double share, Predicate<List<String>> misleads) {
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
    found.accept(
        Suspicion.of(
            Fault.NUMBERS_AS_TEXT,
            use
                + " compares text, but "
                + Keys.label(column.get())
                + " holds numbers, and as text 9 is more than 10.",
            experiments.values(
                column.get(), GLANCE, values -> values.isEmpty() || !numbers(values).isEmpty()),
            experiments.values(
                column.get(),
                SAMPLE,
                values -> {
                  List<String> numbers = numbers(values);

                  return numbers.size() > 1
                      && numbers.size() >= share * values.size()
                      && misleads.test(numbers);
                })));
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
    Expr value = inWindow ? Trees.bare(key.value()) : outline.spelledOut(key.value(), block);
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
    Expr expr = Trees.bare(operand);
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
        && ref.stored().filter(Column::nullable).isPresent();
  }

  private boolean excludesNull(Ref ref, Block block) {
    return block.filters.stream()
        .filter(block::requires)
        .flatMap(filter -> Comparison.in(filter.condition(), outline).stream())
        .anyMatch(test -> test.column().equals(ref) && !test.operator().equals("IS NULL"));
  }
}
