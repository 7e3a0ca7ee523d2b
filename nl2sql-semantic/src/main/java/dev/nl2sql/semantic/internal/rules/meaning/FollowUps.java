package dev.nl2sql.semantic.internal.rules.meaning;

import dev.nl2sql.semantic.internal.rules.grammar.Clause;
import dev.nl2sql.semantic.internal.rules.grammar.Gap;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.grammar.Sentence;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads a message such as "only the east" or "what about profit" as a change to the question before
 * it.
 */
public final class FollowUps {
  private static final Gap SEAM = new Gap(Set.of(Role.COMMA), Set.of(Role.COMMA), false, 0);

  private FollowUps() {}

  /** Whether a sentence names nothing to show, or says that it goes on from another. */
  public static boolean leansOnEarlier(Sentence sentence) {
    return isFragment(sentence)
        || sentence.clauses().get(0).gap().has(Role.CONTINUE, Role.AND, Role.EARLIER, Role.OWN)
        || sentence.tail().has(Role.INSTEAD);
  }

  private static boolean isFragment(Sentence sentence) {
    return sentence.clauses().stream()
        .noneMatch(c -> c.isMention() || c.phrase() instanceof Phrase.Output);
  }

  /** Returns the earlier sentence with the message's phrases in place of those of the same kind. */
  public static Optional<Sentence> merge(Sentence earlier, Sentence message) {
    if (message.clauses().stream().anyMatch(c -> c.isMention() || c.showsAttribute())
        || !earlier.domain().equals(message.domain())) {
      return Optional.empty();
    }
    List<Clause> clauses = new ArrayList<>(earlier.clauses());
    List<Clause> added = new ArrayList<>();
    for (Clause clause : message.clauses()) {
      Phrase phrase = clause.phrase();
      if (phrase instanceof Phrase.Filter filter) {
        clauses.replaceAll(
            old ->
                new Clause(
                    old.gap(),
                    old.phrase(),
                    old.edges(),
                    old.modifiers().stream().filter(c -> !rival(c, filter.condition())).toList()));
      }
      List<Clause> replaced =
          clauses.stream().filter(old -> replaces(phrase, old.phrase())).toList();
      if ((replaced.isEmpty() && clause.showsMeasure()) || replaced.size() > 1) {
        return Optional.empty();
      }
      if (replaced.isEmpty()) {
        added.add(new Clause(SEAM, phrase, clause.edges(), clause.modifiers()));
      } else {
        Clause old = replaced.get(0);
        clauses.set(
            clauses.indexOf(old),
            new Clause(
                old.gap(),
                inPlaceOf(old.phrase(), phrase),
                clause.edges(),
                Stream.concat(old.modifiers().stream(), clause.modifiers().stream()).toList()));
      }
    }
    clauses.addAll(added);
    return Optional.of(new Sentence(earlier.domain(), clauses, earlier.tail(), earlier.chinese()));
  }

  private static boolean replaces(Phrase fresh, Phrase old) {
    if (fresh instanceof Phrase.Filter a) {
      return old instanceof Phrase.Filter b && rival(a.condition(), b.condition());
    }
    if (fresh instanceof Phrase.Output || fresh instanceof Phrase.By) {
      return (old instanceof Phrase.Output output
              && output.operands().get(0).isMeasure()
              && fresh instanceof Phrase.Output)
          || old instanceof Phrase.By
          || (old instanceof Phrase.Most most && most.key() != null && most.key().isMeasure());
    }
    return fresh.getClass() == old.getClass();
  }

  /** A new measure takes over the old one's part, whether that was to be shown or to rank. */
  private static Phrase inPlaceOf(Phrase old, Phrase fresh) {
    Operand measure =
        fresh instanceof Phrase.Output output
            ? output.operands().get(0)
            : fresh instanceof Phrase.By by ? by.key() : null;
    if (measure != null && old instanceof Phrase.Most most) {
      return new Phrase.Most(most.descending(), measure, most.form());
    }
    return measure != null && old instanceof Phrase.By ? new Phrase.By(measure) : fresh;
  }

  private static boolean rival(Condition a, Condition b) {
    return (a instanceof Condition.During
            && b instanceof Condition.During
            && (a.operands().isEmpty() || b.operands().isEmpty()))
        || (!a.operands().isEmpty() && a.operands().equals(b.operands()));
  }
}
