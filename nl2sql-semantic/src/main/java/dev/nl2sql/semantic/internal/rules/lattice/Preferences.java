package dev.nl2sql.semantic.internal.rules.lattice;

import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Referent;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.domain.Value;
import dev.nl2sql.semantic.internal.rules.words.Role;
import dev.nl2sql.semantic.internal.rules.words.Word;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Settles which of the meanings that compete for the same tokens are the likelier. */
final class Preferences {
  private final List<Edge> edges;
  private final Predicate<Edge> typedAsCode;

  Preferences(List<Edge> edges, Predicate<Edge> typedAsCode) {
    this.edges = edges;
    this.typedAsCode = typedAsCode;
  }

  List<Edge> apply() {
    Set<Object> named = new HashSet<>();
    for (Edge edge : edges) {
      if (edge.meaning() instanceof Value value) {
        named.add(value.property().owner());
      } else if (edge.meaning() instanceof Thing thing) {
        named.add(thing);
      } else if (edge.meaning() instanceof Property property && !edge.is(Edge.Mark.LOCAL)) {
        named.add(property.owner());
      }
    }
    List<Edge> possible =
        edges.stream()
            .filter(
                edge ->
                    !(edge.is(Edge.Mark.LOCAL)
                        && edge.meaning() instanceof Property p
                        && !named.contains(p.owner())))
            .toList();
    return possible.stream()
        .filter(edge -> possible.stream().noneMatch(rival -> excludes(rival, edge)))
        .map(
            edge ->
                edge.dearer(
                    possible.stream().mapToInt(rival -> penalty(edge, rival)).max().orElse(0)))
        .map(
            edge ->
                possible.stream().anyMatch(part -> isOwnersName(part, edge) && edge.exceeds(part))
                    ? edge.marked(Edge.Mark.OWNED)
                    : edge)
        .toList();
  }

  /**
   * A column that is named after a thing, but holds only its number or code, is not what the word
   * means.
   */
  private static boolean standsInFor(Edge edge, Edge rival) {
    return rival.meaning() instanceof Thing thing
        && rival.covers(edge)
        && edge.covers(rival)
        && edge.meaning() instanceof Property property
        && property.domain().equals(thing.domain())
        && ((edge.cost() > 0 && !property.isTime())
            || (!property.owner().equals(thing) && property.isNumeric()));
  }

  private static boolean isOwnersName(Edge part, Edge edge) {
    return edge.meaning() instanceof Property property
        && property.owner().equals(part.meaning())
        && part.from() == edge.from();
  }

  /** Whether nothing but "please" or the end of a sentence comes before a token. */
  private boolean opens(int position) {
    return position == 0
        || edges.stream()
            .anyMatch(
                edge ->
                    edge.to() == position
                        && (edge.is(Role.STOP)
                            || edge.is(Role.COMMA)
                            || (edge.is(Role.COMMAND) && edge.to() - edge.from() > 1)
                            || (edge.is(Role.SOFT) && edge.from() == 0)));
  }

  private boolean excludes(Edge rival, Edge edge) {
    boolean opensWithCommand = rival.is(Role.COMMAND) && rival.covers(edge) && opens(rival.from());
    return (opensWithCommand && edge.meaning() instanceof Referent)
        || standsInFor(edge, rival)
        || (edge.meaning() instanceof Word && rival.covers(edge) && typedAsCode.test(rival));
  }

  private static int penalty(Edge edge, Edge rival) {
    if (rival.is(Edge.Mark.TERSE) || !rival.covers(edge)) {
      return 0;
    }
    if (rival.exceeds(edge)) {
      return rival.meaning() instanceof Referent ? 3 : 1;
    }
    if (edge.meaning() instanceof Word word) {
      return rival.meaning() instanceof Referent
              && (word.role().isGlue() || word.role() == Role.UNIT)
          ? 3
          : 0;
    }
    if (edge.meaning() instanceof Value) {
      return edge.is(Edge.Mark.TERSE)
              || (rival.meaning() instanceof Referent && !(rival.meaning() instanceof Value))
          ? 2
          : 0;
    }
    return edge.meaning() instanceof Property && rival.meaning() instanceof Thing ? 1 : 0;
  }
}
