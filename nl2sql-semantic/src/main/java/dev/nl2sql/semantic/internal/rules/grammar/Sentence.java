package dev.nl2sql.semantic.internal.rules.grammar;

import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.List;

/**
 * One way of dividing a whole question into phrases, all of one domain.
 *
 * @param tail the words after the last phrase
 */
public record Sentence(String domain, List<Clause> clauses, Gap tail, boolean chinese) {
  /** How unlikely its choice of meanings is. */
  public int cost() {
    return tail.cost()
        + clauses.stream()
            .mapToInt(c -> c.gap().cost() + c.edges().stream().mapToInt(Edge::cost).sum())
            .sum();
  }

  /** Whether a word between its phrases can have any of these roles. */
  public boolean has(Role... roles) {
    return tail.has(roles) || clauses.stream().anyMatch(clause -> clause.gap().has(roles));
  }

  /** Its phrases of one kind. */
  public <T extends Phrase> List<T> phrases(Class<T> kind) {
    return clauses.stream().map(Clause::phrase).filter(kind::isInstance).map(kind::cast).toList();
  }
}
