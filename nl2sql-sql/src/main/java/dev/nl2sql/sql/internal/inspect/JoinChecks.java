package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Names;
import dev.nl2sql.sql.internal.syntax.QueryBody;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Finds tables that are matched on the wrong columns. */
final class JoinChecks {
  private final Outline outline;
  private final Keys keys;
  private final Experiments experiments;
  private final Consumer<Suspicion> found;

  JoinChecks(Outline outline, Consumer<Suspicion> found) {
    this.outline = outline;
    this.keys = new Keys(outline.catalog);
    this.experiments = new Experiments(outline);
    this.found = found;
  }

  void check(Block block) {
    if (!block.opaque) {
      block.links.forEach(link -> link(link, block));
      partialKeys(block);
    }
    for (Expr.Operation test : Trees.only(Expr.Operation.class, block.nodes)) {
      boolean membership = Set.of("IN", "NOT IN", "=").contains(test.operator());
      Block inner =
          membership && test.operands().size() == 2
              ? outline.singleColumn(test.operands().get(1))
              : null;
      if (inner != null) {
        matched(test.operands().get(0), inner.select.items().get(0).value(), excludes(test, block));
      }
    }
  }

  /** INTERSECT and EXCEPT match their arms' columns as a join does. */
  void check(QueryBody.SetOperation operation) {
    for (int i = 1; i < operation.arms().size(); i++) {
      String operator = operation.operators().get(i - 1);
      Block left = outline.block(operation.arms().get(i - 1));
      Block right = outline.block(operation.arms().get(i));
      if (left == null
          || right == null
          || operator.startsWith("UNION")
          || left.select.items().size() != right.select.items().size()) {
        continue;
      }
      for (int column = 0; column < left.select.items().size(); column++) {
        matched(
            left.select.items().get(column).value(),
            right.select.items().get(column).value(),
            operator.startsWith("EXCEPT"));
      }
      if (isTotal(left) && isTotal(right)) {
        found.accept(
            Suspicion.of(
                Fault.MEANINGLESS_AGGREGATE,
                operator
                    + " compares two finished totals, not the rows behind them. Combine the rows in a subquery, then aggregate."));
      }
    }
  }

  private static boolean isTotal(Block block) {
    return block.select.groupBy().isEmpty()
        && block.select.items().stream().allMatch(item -> Trees.isAggregate(item.value().bare()));
  }

  private static boolean excludes(Expr.Operation test, Block block) {
    return test.operator().equals("NOT IN")
        || Trees.only(Expr.Operation.class, block.nodes).stream()
            .anyMatch(
                not ->
                    not.operator().equals("NOT")
                        && not.operands().get(0).bare().span().equals(test.span()));
  }

  private void matched(Expr left, Expr right, boolean excludes) {
    Optional<ColumnName> one = outline.origin(left);
    Optional<ColumnName> other = outline.origin(right);
    if (one.isEmpty() || other.isEmpty() || keys.areRelated(one.get(), other.get())) {
      return;
    }
    // Two lists of names may well have none in common, and then there is truly none to leave out.
    if (!(excludes && arePlainAndAlike(one.get(), other.get()))) {
      unrelated(one.get(), other.get(), false);
    }
  }

  private boolean arePlainAndAlike(ColumnName one, ColumnName other) {
    return !keys.isKey(one, other.table())
        && !keys.isKey(other, one.table())
        && outline.column(one).map(Column::kind).equals(outline.column(other).map(Column::kind));
  }

  private void link(Block.Link link, Block block) {
    if (link.origins().isEmpty() || keys.areRelated(link.origins().get(0), link.origins().get(1))) {
      return;
    }
    // Beside a key, or beside a second pair of columns, an equality is a filter like any other.
    boolean alone =
        block.links.stream()
            .noneMatch(
                other ->
                    !other.equals(link) && other.joins(link.left().input(), link.right().input()));
    if (alone) {
      boolean required =
          outline.isRoot(block) && !link.left().input().optional && !link.right().input().optional;
      unrelated(link.origins().get(0), link.origins().get(1), required);
    }
  }

  private void unrelated(ColumnName one, ColumnName other, boolean required) {
    String pair = Keys.label(one) + " is matched with " + Keys.label(other);
    List<String> declared =
        one.table().equals(other.table()) ? List.of() : keys.between(one.table(), other.table());
    String hint =
        declared.isEmpty() ? "" : " The declared key is " + String.join(", or ", declared) + ".";
    boolean oneIsKey = keys.isKey(one, other.table());
    boolean otherIsKey = keys.isKey(other, one.table());
    if (!declared.isEmpty() && (oneIsKey || otherIsKey) && !isNamesake(one, other)) {
      // A plain column whose values are all keys of the other table is a second, undeclared key.
      List<Experiment> proof =
          oneIsKey && otherIsKey
              ? List.of()
              : List.of(oneIsKey ? experiments.strays(other, one) : experiments.strays(one, other));
      found.accept(Suspicion.of(Fault.JOIN_IGNORES_KEY, pair + "." + hint, proof));
      return;
    }
    for (ColumnName child : List.of(one, other)) {
      ColumnName partner = child.equals(one) ? other : one;
      List<ColumnName> targets = keys.targets(child);
      if (!targets.isEmpty()
          && keys.isKey(partner)
          && !isNamesake(child, partner)
          && !isNamesake(targets.get(0), partner)) {
        found.accept(
            Suspicion.of(
                Fault.JOIN_IGNORES_KEY,
                pair
                    + ", but "
                    + Keys.label(child)
                    + " refers to "
                    + Keys.label(targets.get(0))
                    + "."));
        return;
      }
    }
    found.accept(
        Suspicion.of(
                Fault.JOIN_NEVER_MATCHES,
                pair + ", but they have no value in common." + hint,
                experiments.overlap(one, other).negated(),
                experiments.tableHas(one, experiments.name(one) + " IS NOT NULL"),
                experiments.tableHas(other, experiments.name(other) + " IS NOT NULL"))
            .emptiesResultIf(required));
  }

  /**
   * Whether the names suggest a key that nobody declared: both user_id, or users.id and user_id.
   */
  private static boolean isNamesake(ColumnName one, ColumnName other) {
    String a = letters(one.column());
    String b = letters(other.column());
    return (a.equals(b) && !a.equals("id")) || namesTable(a, other) || namesTable(b, one);
  }

  private static boolean namesTable(String column, ColumnName target) {
    String table = letters(target.table().name()).replaceFirst("(ie|e)?s$|y$", "");
    return table.length() > 2
        && column.contains(table)
        && column.endsWith(letters(target.column()));
  }

  private static String letters(String name) {
    return Names.lower(name).replace("_", "");
  }

  /** A key of several columns that is joined on some of them pairs each row with strangers. */
  private void partialKeys(Block block) {
    for (Input child : block.inputs) {
      for (Input parent : block.inputs) {
        if (child != parent && child.table != null && parent.table != null) {
          List<ForeignKey> declared = keys.from(child.table.name(), parent.table.name());
          if (declared.size() == 1 && isPartlyJoined(declared.get(0), child, parent, block)) {
            found.accept(
                Suspicion.of(
                    Fault.JOIN_IGNORES_KEY,
                    "%s and %s are joined on only part of their key, which is %s."
                        .formatted(
                            child, parent, Keys.condition(child.table.name(), declared.get(0)))));
          }
        }
      }
    }
  }

  private boolean isPartlyJoined(ForeignKey key, Input child, Input parent, Block block) {
    if (key.columns().size() < 2 || Objects.equals(child.table, parent.table)) {
      return false;
    }
    Set<Ref> mentioned = new HashSet<>();
    block.filters.forEach(
        filter -> mentioned.addAll(outline.refs(Trees.throughout(filter.condition()))));
    block.links.forEach(link -> mentioned.addAll(List.of(link.left(), link.right())));
    boolean joined = false;
    boolean missing = false;
    for (int i = 0; i < key.columns().size(); i++) {
      Ref from = child.column(key.columns().get(i));
      Ref to = parent.column(key.targetColumns().get(i));
      joined |= block.links.stream().anyMatch(link -> link.equates(from, to));
      missing |= !mentioned.contains(to);
    }
    return joined && missing;
  }
}
