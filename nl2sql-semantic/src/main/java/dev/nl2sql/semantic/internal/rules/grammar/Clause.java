package dev.nl2sql.semantic.internal.rules.grammar;

import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import java.util.List;

/**
 * A phrase where it stands in a question.
 *
 * @param gap the words before it
 * @param modifiers conditions that stood inside it
 */
public record Clause(Gap gap, Phrase phrase, List<Edge> edges, List<Condition> modifiers) {
  /** The things that it names. */
  public List<Thing> things() {
    return edges.stream()
        .map(Edge::meaning)
        .filter(Thing.class::isInstance)
        .map(Thing.class::cast)
        .toList();
  }

  /** Whether it ends in a plural, or follows a word that asks for several. */
  public boolean isPlural() {
    return gap.plural() || edges.get(edges.size() - 1).is(Edge.Mark.PLURAL);
  }

  /** Whether it shows something that is no measure. */
  public boolean showsAttribute() {
    return phrase instanceof Phrase.Output output && !output.operands().get(0).isMeasure();
  }

  /** Whether it shows a measure. */
  public boolean showsMeasure() {
    return phrase instanceof Phrase.Output output && output.operands().get(0).isMeasure();
  }

  /** Whether it is a thing by itself. */
  public boolean isMention() {
    return phrase instanceof Phrase.Mention;
  }
}
