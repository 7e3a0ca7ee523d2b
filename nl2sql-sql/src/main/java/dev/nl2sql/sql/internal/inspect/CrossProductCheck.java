package dev.nl2sql.sql.internal.inspect;

import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.internal.syntax.Expr;
import dev.nl2sql.sql.internal.syntax.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Finds tables that no condition ties together. */
final class CrossProductCheck {
  private final Outline outline;
  private final Keys keys;
  private final Consumer<Suspicion> found;

  CrossProductCheck(Outline outline, Consumer<Suspicion> found) {
    this.outline = outline;
    this.keys = new Keys(outline.catalog);
    this.found = found;
  }

  void check(Block block) {
    List<Input> stored = block.inputs.stream().filter(input -> input.table != null).toList();
    if (block.opaque || stored.size() < 2) {
      return;
    }
    Map<Input, Set<Input>> groups = joinedGroups(block);
    Dependencies fixed = Dependencies.overall(outline, block);
    Suspicion unrelated = null;
    for (int i = 0; i < stored.size(); i++) {
      for (Input other : stored.subList(i + 1, stored.size())) {
        Input one = stored.get(i);
        Set<Input> group = groups.getOrDefault(one, Set.of(one));
        if (group.contains(other) || one.table == null || other.table == null) {
          continue;
        }
        String detail =
            "Nothing ties %s to %s, so every row of one is paired with every row of the other."
                .formatted(one, other);
        List<String> declared =
            one.table.equals(other.table)
                ? List.of()
                : keys.between(one.table.name(), other.table.name());
        if (!declared.isEmpty()) {
          found.accept(
              Suspicion.of(
                  Fault.MISSING_JOIN_CONDITION,
                  detail + " The declared key is " + String.join(", or ", declared) + "."));
          return;
        }
        // One row set beside others, as of settings or of a rival, is a comparison and no slip.
        boolean comparison =
            fixed.fixes(one)
                || fixed.fixes(other)
                || (isNarrowed(group, block)
                    && isNarrowed(groups.getOrDefault(other, Set.of(other)), block));
        if (unrelated == null && !comparison && !ignoresRepeats(block)) {
          unrelated =
              Suspicion.of(
                  Fault.MISSING_JOIN_CONDITION, detail, hasRows(one.table), hasRows(other.table));
        }
      }
    }
    if (unrelated != null) {
      found.accept(unrelated);
    }
  }

  private static boolean ignoresRepeats(Block block) {
    return !block.aggregates.isEmpty()
        && block.select.groupBy().isEmpty()
        && block.aggregates.stream().allMatch(call -> call.distinct() || Trees.isExtreme(call));
  }

  private Experiment hasRows(Table table) {
    Dialect dialect = outline.dialect;
    String select = "SELECT 1 FROM " + dialect.tableName(table.name(), outline.catalog);
    return new Experiment(dialect.limit(select, 2), 2, false, rows -> rows.size() > 1);
  }

  private boolean isNarrowed(Set<Input> group, Block block) {
    return block.filters.stream()
        .flatMap(filter -> Comparison.in(filter.condition(), outline).stream())
        .anyMatch(test -> test.operator().equals("=") && group.contains(test.column().input()));
  }

  /** Returns, for each input that is tied to another, all that it is tied to. */
  private Map<Input, Set<Input>> joinedGroups(Block block) {
    List<Collection<Input>> ties = new ArrayList<>(block.combined);
    List<Expr> conditions = new ArrayList<>(Trees.split(block.select.having(), "AND"));
    block.filters.forEach(filter -> conditions.add(filter.condition()));
    for (Expr condition : conditions) {
      // Under OR, a tie holds only if every alternative has one.
      if (Trees.split(condition, "OR").stream().allMatch(branch -> inputs(branch).size() > 1)) {
        ties.add(inputs(condition));
      }
    }
    for (Input input : block.inputs) {
      if (input.table == null) {
        Set<Input> read = inputs(input.source);
        read.add(input);
        ties.add(read);
      }
    }
    Map<Input, Set<Input>> groups = new HashMap<>();
    for (Collection<Input> tie : ties) {
      Set<Input> merged = new HashSet<>();
      tie.forEach(input -> merged.addAll(groups.getOrDefault(input, Set.of(input))));
      merged.forEach(input -> groups.put(input, merged));
    }
    return groups;
  }

  private Set<Input> inputs(Node node) {
    Set<Input> inputs = new HashSet<>();
    outline.refs(Trees.throughout(node)).forEach(ref -> inputs.add(ref.input()));
    return inputs;
  }
}
