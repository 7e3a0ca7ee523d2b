package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlFeature;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import dev.nl2sql.sql.internal.syntax.Query;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds groups that do not fit what is selected from them. */
final class GroupingChecks {
  private static final int MAX_COLUMNS = 3;

  private final Outline outline;
  private final Experiments experiments;
  private final Consumer<Suspicion> found;

  GroupingChecks(Outline outline, Consumer<Suspicion> found) {
    this.outline = outline;
    this.experiments = new Experiments(outline);
    this.found = found;
  }

  void check(Block block) {
    if (!block.isGrouped()
        || block.opaque
        || !block.groupsPlainly()
        || outline.isCorrelated(block)) {
      return;
    }
    Dependencies fixed = Dependencies.inGroup(outline, block, List.of());
    ungrouped(block, fixed);
    singleRows(block, fixed);
    block.aggregates.forEach(this::meaningless);
  }

  private void ungrouped(Block block, Dependencies fixed) {
    if (!outline.dialect.has(SqlFeature.UNGROUPED_COLUMNS) || followsExtreme(block)) {
      return;
    }
    Set<String> keys = new HashSet<>();
    outline.groupKeys(block).forEach(key -> keys.add(outline.canonical(key)));
    List<Node> clauses = Node.all(block.select.items(), block.select.having());
    block.orderBy().forEach(key -> clauses.add(outline.spelledOut(key.value(), block)));
    Predicate<Node> perRow =
        node ->
            !(node instanceof Query
                || Trees.isAggregate(node)
                || (node instanceof Expr && keys.contains(outline.canonical(node))));
    clauses.stream()
        .flatMap(clause -> outline.refs(Trees.collect(clause, perRow)).stream())
        .distinct()
        .filter(ref -> !fixed.fixes(ref))
        .limit(MAX_COLUMNS)
        .forEach(
            ref ->
                found.accept(
                    Suspicion.of(
                            Fault.UNGROUPED_COLUMN,
                            ref
                                + " is neither grouped nor aggregated, and differs among the rows that are merged, so an arbitrary one of its values is used.",
                            experiments.exceeds(
                                block, "COUNT(DISTINCT " + experiments.name(ref) + ")", 1))
                        .presumedIf(keys.isEmpty() && block.filters.size() == block.links.size())));
  }

  private boolean followsExtreme(Block block) {
    return outline.dialect.has(SqlFeature.UNGROUPED_COLUMNS_FOLLOW_EXTREME)
        && block.aggregates.stream()
                .filter(Trees::isExtreme)
                .map(outline::canonical)
                .distinct()
                .count()
            == 1;
  }

  private void singleRows(Block block, Dependencies fixed) {
    Optional<Expr.Call> count =
        block.aggregates.stream()
            .filter(
                call ->
                    Trees.countsRows(call)
                        || (call.name().equals("count")
                            && call.filter() == null
                            && call.arguments().stream()
                                .allMatch(argument -> isNeverNull(outline.ref(argument)))))
            .findFirst();
    // Only the keys can show this. Values that merely happen to differ are a tie, not a mistake.
    if (block.select.groupBy().isEmpty() || count.isEmpty() || !fixed.free().isEmpty()) {
      return;
    }
    String keys =
        outline.groupKeys(block).stream().map(outline::quoted).collect(Collectors.joining(", "));
    found.accept(
        Suspicion.of(
            Fault.SINGLE_ROW_GROUPS,
            "Grouping by %s puts each row in a group of its own, so %s is always 1."
                .formatted(keys, outline.quoted(count.get()))));
  }

  private static boolean isNeverNull(@Nullable Ref ref) {
    return ref != null
        && !ref.input().optional
        && ref.input().table != null
        && (ref.input().table.primaryKey().contains(ref.column())
            || ref.stored().filter(column -> !column.isNullable()).isPresent());
  }

  private void meaningless(Expr.Call call) {
    if (!Set.of("sum", "avg", "total").contains(call.name()) || call.arguments().size() != 1) {
      return;
    }
    String text = outline.quoted(call);
    Optional<ColumnName> origin = outline.origin(call.arguments().get(0));
    if (origin.isEmpty()) {
      return;
    }
    ColumnName column = origin.get();
    if (call.distinct()) {
      Optional<Table> table = outline.catalog.table(column.table());
      table.ifPresent(
          stored ->
              found.accept(
                  Suspicion.of(
                      Fault.MEANINGLESS_AGGREGATE,
                      text + " leaves out every row whose value another row happens to share.",
                      experiments.repeats(stored, List.of(column.column())))));
    } else if (outline
        .column(column)
        .filter(stored -> stored.kind() == Column.Kind.TEXT)
        .isPresent()) {
      found.accept(
          Suspicion.of(
              Fault.MEANINGLESS_AGGREGATE,
              text + " adds up " + Keys.label(column) + ", which holds words and not numbers.",
              experiments.values(
                  column,
                  50,
                  values ->
                      !values.isEmpty()
                          && values.stream()
                              .noneMatch(value -> value.strip().matches("(?s)[-+.]?\\d.*")))));
    }
  }
}
