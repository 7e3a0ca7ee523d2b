package dev.nl2sql.semantic.internal.rules.grammar;

import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.words.Role;
import dev.nl2sql.semantic.internal.rules.words.Word;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The words between two phrases, which only hold the sentence together.
 *
 * @param roles every role that one of them can have
 * @param last the roles of the last one that is more than an article
 */
public record Gap(Set<Role> roles, Set<Role> last, boolean plural, int cost) {
  static final Gap NONE = new Gap(Set.of(), Set.of(), false, 0);

  /** Returns this gap with one more word, in all its senses. */
  Gap plus(List<Edge> senses) {
    Set<Role> own = EnumSet.noneOf(Role.class);
    senses.forEach(edge -> own.add(((Word) edge.meaning()).role()));
    Set<Role> all = EnumSet.copyOf(own);
    all.addAll(roles);
    boolean several =
        senses.stream().anyMatch(edge -> ((Word) edge.meaning()).argument().equals("plural"));
    return new Gap(
        all,
        own.contains(Role.SOFT) ? last : own,
        plural || several,
        cost + senses.stream().mapToInt(Edge::cost).min().orElse(0));
  }

  /** Whether any of its words can have any of these roles. */
  public boolean has(Role... wanted) {
    return Stream.of(wanted).anyMatch(roles::contains);
  }

  /** Whether its last word can have any of these roles. */
  public boolean endsIn(Role... wanted) {
    return Stream.of(wanted).anyMatch(last::contains);
  }

  /** Whether it has nothing but articles. */
  public boolean isSoft() {
    return last.isEmpty();
  }
}
