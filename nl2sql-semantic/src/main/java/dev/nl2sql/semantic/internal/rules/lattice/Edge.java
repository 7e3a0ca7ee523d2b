package dev.nl2sql.semantic.internal.rules.lattice;

import dev.nl2sql.semantic.internal.rules.words.Role;
import dev.nl2sql.semantic.internal.rules.words.Word;
import java.util.HashSet;
import java.util.Set;

/**
 * One meaning of the tokens from {@code from} up to {@code to}.
 *
 * @param meaning a {@code Word}, a {@link Referent}, a {@code BigDecimal} or quoted text
 * @param cost how much less likely it is than the best meaning that such words can have
 */
public record Edge(int from, int to, Object meaning, int cost, Set<Mark> marks) {
  /** What the wording tells besides the meaning. */
  public enum Mark {
    /** Counts only beside its owner's name. */
    LOCAL,
    PLURAL,
    /** A date named by what happened on it, "hired", which only a period can follow. */
    VERB,
    /** A property whose name starts with its owner's, and so needs no other qualifier. */
    OWNED,
    /** A value, such as "F" or "no", that counts only beside its property's name. */
    TERSE,
    /** Not said, but implied by an adjective. */
    IMPLIED
  }

  /** Whether it has a mark. */
  public boolean is(Mark mark) {
    return marks.contains(mark);
  }

  /** Whether it is a word in this role. */
  public boolean is(Role role) {
    return meaning instanceof Word word && word.role() == role;
  }

  boolean covers(Edge other) {
    return from <= other.from && other.to <= to;
  }

  boolean exceeds(Edge other) {
    return covers(other) && to - from > other.to - other.from;
  }

  Edge marked(Mark mark) {
    Set<Mark> more = new HashSet<>(marks);
    more.add(mark);
    return new Edge(from, to, meaning, cost, more);
  }

  Edge dearer(int more) {
    return new Edge(from, to, meaning, cost + more, marks);
  }
}
