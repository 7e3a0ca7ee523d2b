package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds rows that a join repeats, or makes up, and that are then added up or counted. */
final class FanOutChecks {
  private static final Set<String> ADDITIVE = Set.of("sum", "total", "avg", "count");
  private static final int MAX_IDENTITY = 30;

  private final Outline outline;
  private final Experiments experiments;
  private final Consumer<Suspicion> found;

  FanOutChecks(Outline outline, Consumer<Suspicion> found) {
    this.outline = outline;
    this.experiments = new Experiments(outline);
    this.found = found;
  }

  void check(Block block) {
    if (block.opaque
        || block.inputs.size() < 2
        || !block.groupsPlainly()
        || outline.isCorrelated(block)) {
      return;
    }
    Set<Input> reported = new HashSet<>();
    for (Expr.Call call : block.aggregates) {
      if (Trees.countsRows(call)) {
        unmatched(call, block);
      } else if (ADDITIVE.contains(call.name())
          && !call.distinct()
          && call.arguments().size() == 1) {
        inflated(call, block, reported);
      }
    }
  }

  private void inflated(Expr.Call call, Block block, Set<Input> reported) {
    Expr argument = call.arguments().get(0).bare();
    Input input = soleInput(amounts(argument));
    // A condition on the other side may well pick one of the repeats.
    if (input == null || input != soleInput(outline.refs(Trees.within(call)))) {
      return;
    }
    // Within a group of one row, COUNT is an idiom for counting its partners, and AVG is unharmed.
    boolean sums = call.name().equals("sum") || call.name().equals("total");
    if (!sums && Dependencies.inGroup(outline, block, List.of()).fixes(input)) {
      return;
    }
    if (call.name().equals("count") && !isKeyOf(input, outline.ref(argument))) {
      return;
    }
    List<Input> many = Dependencies.inGroup(outline, block, List.of(input)).free();
    List<Experiment> proof = many.isEmpty() ? List.of() : repeats(input, block);
    if (!proof.isEmpty() && reported.add(input)) {
      String detail =
          "%s takes a row of %s once for each row of %s that it is joined with."
              .formatted(outline.quoted(call), input, many.get(0));
      found.accept(
          Suspicion.of(Fault.INFLATED_AGGREGATE, detail, proof)
              .presumedIf(many.stream().anyMatch(child -> refersTo(child, input))));
    }
  }

  private boolean isKeyOf(Input input, @Nullable Ref ref) {
    return ref != null && Dependencies.key(input, outline).equals(List.of(ref.column()));
  }

  /** Returns the columns whose values are added up, and not those that only choose among them. */
  private List<Ref> amounts(Expr expr) {
    Ref ref = outline.ref(expr);
    if (ref != null) {
      return List.of(ref);
    }
    List<Node> parts = expr.children();
    if (expr instanceof Expr.Case choice) {
      parts = Node.all(choice.results(), choice.otherwise());
    } else if (expr instanceof Expr.Call call && Set.of("if", "iif").contains(call.name())) {
      parts = parts.subList(Math.min(1, parts.size()), parts.size());
    } else if (expr instanceof Expr.Operation operation
        && !Set.of("()", "+", "-", "*", "/").contains(operation.operator())) {
      parts = List.of();
    }
    return Trees.only(Expr.class, parts).stream().flatMap(part -> amounts(part).stream()).toList();
  }

  private static @Nullable Input soleInput(List<Ref> refs) {
    List<Input> inputs = refs.stream().map(Ref::input).distinct().toList();
    return inputs.size() == 1 ? inputs.get(0) : null;
  }

  private boolean refersTo(Input child, Input parent) {
    return child.table != null
        && parent.table != null
        && !new Keys(outline.catalog).from(child.table.name(), parent.table.name()).isEmpty();
  }

  /** Returns experiments that show a row of the input twice in one group; none if none can. */
  private List<Experiment> repeats(Input input, Block block) {
    List<String> key = Dependencies.key(input, outline);
    List<String> identity =
        !key.isEmpty() || input.table == null
            ? key
            : input.table.columns().stream()
                .filter(
                    column ->
                        column.kind() != Column.Kind.OTHER && column.kind() != Column.Kind.BINARY)
                .limit(MAX_IDENTITY)
                .map(Column::name)
                .toList();
    if (identity.isEmpty()) {
      return List.of();
    }
    List<String> same = new ArrayList<>();
    identity.forEach(column -> same.add(experiments.name(input.column(column))));
    String present = same.get(0) + " IS NOT NULL";
    outline.groupKeys(block).forEach(expr -> same.add(outline.text(expr)));
    Experiment inJoin = experiments.repeats(block, same, present);
    // With no key, rows that look alike are the same row only if the table has no twins of its own.
    return key.isEmpty() && input.table != null
        ? List.of(inJoin, experiments.repeats(input.table, identity).negated())
        : List.of(inJoin);
  }

  /** For each row of the preserved side, COUNT(*) gives 1 where its partners number 0. */
  private void unmatched(Expr.Call count, Block block) {
    if (block.select.groupBy().isEmpty()
        || block.inputs.stream().noneMatch(input -> input.optional)) {
      return;
    }
    List<Input> free = Dependencies.inGroup(outline, block, List.of()).free();
    List<Node> keys = new ArrayList<>();
    outline.groupKeys(block).forEach(key -> keys.addAll(Trees.within(key)));
    if (outline.refs(keys).stream().anyMatch(ref -> ref.input().optional)) {
      return;
    }
    for (Block.Link link : block.links) {
      Ref partner = link.left().input().optional ? link.left() : link.right();
      Ref own = link.left().input().optional ? link.right() : link.left();
      boolean countsPartners =
          partner.input().optional
              && !own.input().optional
              && free.contains(partner.input())
              && Dependencies.inGroup(outline, block, List.of(own.input()))
                  .free()
                  .contains(partner.input())
              && block.aggregates.stream()
                  .filter(call -> call.name().equals("count"))
                  .allMatch(Trees::countsRows);
      if (countsPartners) {
        String name = experiments.name(partner);
        List<String> groups = outline.groupKeys(block).stream().map(outline::text).toList();
        List<Experiment> proof = new ArrayList<>();
        // A count of 1 with no partner, in a group that is one row of the preserved side.
        proof.add(
            experiments.exceeds(
                block, "CASE WHEN COUNT(" + name + ") = 0 AND COUNT(*) = 1 THEN 1 ELSE 0 END", 0));
        if (free.contains(own.input())) {
          proof.add(experiments.repeats(block, groups, name + " IS NULL").negated());
        }
        found.accept(
            Suspicion.of(
                Fault.UNMATCHED_ROWS_COUNTED,
                "%s gives 1, not 0, for a row of %s that has no row of %s. COUNT(%s) gives 0."
                    .formatted(outline.quoted(count), own.input(), partner.input(), name),
                proof));
        return;
      }
    }
  }
}
