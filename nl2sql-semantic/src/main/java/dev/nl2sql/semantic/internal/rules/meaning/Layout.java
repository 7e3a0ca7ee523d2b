package dev.nl2sql.semantic.internal.rules.meaning;

import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.grammar.Clause;
import dev.nl2sql.semantic.internal.rules.grammar.Gap;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.grammar.Sentence;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Who is said of whom: the relations between a sentence's clauses that word order gives. */
final class Layout {
  private final List<Clause> clauses;
  private final boolean chinese;

  Layout(Sentence sentence) {
    this.clauses = sentence.clauses();
    this.chinese = sentence.chinese();
  }

  /** Whether a clause follows the one before it with nothing but articles between. */
  boolean touchesPrevious(int i) {
    return i > 0 && i < clauses.size() && clauses.get(i).gap().isSoft();
  }

  /** Whether a clause can stand before a noun: "cheapest", "top 5", "cancelled". */
  boolean isModifier(int i) {
    Phrase phrase = clauses.get(i).phrase();
    return phrase instanceof Phrase.Filter
        || phrase instanceof Phrase.Most
        || phrase instanceof Phrase.Top
        || phrase instanceof Phrase.Limit;
  }

  boolean isNoun(int i) {
    return i >= 0
        && i < clauses.size()
        && (clauses.get(i).isMention() || clauses.get(i).phrase() instanceof Phrase.Output);
  }

  /** The words before a noun and its modifiers. */
  Gap opening(int i) {
    return touchesPrevious(i) && isModifier(i - 1) ? opening(i - 1) : clauses.get(i).gap();
  }

  /** The noun that a modifier stands before, or -1. */
  int modified(int i) {
    if (!isModifier(i) || !touchesPrevious(i + 1)) {
      return -1;
    }
    return isNoun(i + 1) ? i + 1 : modified(i + 1);
  }

  /** Whether a mention only says whose the next output is: "the singer's name". */
  boolean isPossessor(int i) {
    return clauses.get(i).isMention()
        && touchesPrevious(i + 1)
        && clauses.get(i + 1).showsAttribute();
  }

  /** The clause of the thing that the question asks for, or -1 if it asks for properties. */
  int head() {
    List<Integer> nouns = IntStream.range(0, clauses.size()).filter(this::isNoun).boxed().toList();
    List<Integer> mentions = nouns.stream().filter(i -> clauses.get(i).isMention()).toList();
    for (int i : mentions) {
      if (opening(i).endsIn(Role.WHICH) && !isPossessor(i)) {
        return i;
      }
    }
    if (mentions.isEmpty()) {
      return -1;
    }
    int i = chinese ? mentions.get(mentions.size() - 1) : nouns.get(0);
    return clauses.get(i).isMention()
            && !isPossessor(i)
            && (chinese || !opening(i).endsIn(Role.LINK))
        ? i
        : -1;
  }

  /** The noun that a ranking or a condition is said of, or -1. */
  int nounOf(int i) {
    if (modified(i) >= 0 && !clauses.get(modified(i)).showsMeasure()) {
      return modified(i);
    }
    IntStream before = IntStream.iterate(i - 1, j -> j >= 0, j -> j - 1);
    IntStream after = IntStream.range(i + 1, clauses.size());
    return (chinese ? IntStream.concat(after, before) : IntStream.concat(before, after))
        .filter(j -> clauses.get(j).isMention() || clauses.get(j).showsAttribute())
        .findFirst()
        .orElse(-1);
  }

  /** The thing whose properties a clause most likely speaks of. */
  Optional<Thing> anchor(int i) {
    Clause clause = clauses.get(i);
    if (i > 0 && isPossessor(i - 1)) {
      return first(i - 1);
    }
    if (modified(i) >= 0 && first(modified(i)).isPresent()) {
      return first(modified(i));
    }
    boolean output = clause.phrase() instanceof Phrase.Output;
    if (output && !chinese) {
      Optional<Thing> owner =
          ownerAfter(i)
              .or(
                  () ->
                      head() >= 0 && head() < i && clause.showsAttribute()
                          ? first(head())
                          : Optional.empty());
      if (owner.isPresent()) {
        return owner;
      }
    }
    if (!clause.modifiers().isEmpty() && !clause.things().isEmpty()) {
      return first(i);
    }
    Optional<Thing> before =
        IntStream.range(0, i)
            .boxed()
            .flatMap(j -> clauses.get(j).things().stream())
            .reduce((a, b) -> b);
    Optional<Thing> after =
        IntStream.range(i + 1, clauses.size()).boxed().flatMap(j -> first(j).stream()).findFirst();
    return chinese && !output ? after.or(() -> before) : before.or(() -> after);
  }

  /** "Name and age of the oldest singer". */
  private Optional<Thing> ownerAfter(int i) {
    int j = i + 1;
    while (j < clauses.size()
        && clauses.get(j).phrase() instanceof Phrase.Output
        && clauses.get(j).gap().has(Role.AND, Role.COMMA)) {
      j++;
    }
    if (j == clauses.size()
        || !(clauses.get(j).gap().has(Role.LINK)
            || clauses.get(j).phrase() instanceof Phrase.Group)) {
      return Optional.empty();
    }
    return first(modified(j) >= 0 ? modified(j) : j);
  }

  private Optional<Thing> first(int i) {
    return clauses.get(i).things().stream().findFirst();
  }
}
