package dev.nl2sql.semantic.internal.rules.grammar;

import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a rule made of some tokens.
 *
 * @param edges those that it used, in order
 * @param modifiers conditions that stood inside it, as in "how many cancelled orders"
 */
record Match<T>(int end, T value, List<Edge> edges, List<Condition> modifiers) {
  <U> Match<U> with(U other) {
    return new Match<>(end, other, edges, modifiers);
  }

  <U> Match<U> followedBy(Match<U> next) {
    return new Match<>(
        next.end,
        next.value,
        Stream.concat(edges.stream(), next.edges.stream()).toList(),
        Stream.concat(modifiers.stream(), next.modifiers.stream()).toList());
  }
}
