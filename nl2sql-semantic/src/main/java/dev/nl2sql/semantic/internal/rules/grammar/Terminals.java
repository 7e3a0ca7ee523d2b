package dev.nl2sql.semantic.internal.rules.grammar;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Referent;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.lattice.Lattice;
import dev.nl2sql.semantic.internal.rules.words.Role;
import dev.nl2sql.semantic.internal.rules.words.Word;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The rules that match a single edge, a number, or a property with its owner's name before it. */
final class Terminals {
  private final Lattice lattice;
  private final boolean chinese;

  Terminals(Lattice lattice) {
    this.lattice = lattice;
    this.chinese = lattice.isChinese();
  }

  boolean isChinese() {
    return chinese;
  }

  /** What stands between the items of a list. */
  Rule<String> separator() {
    return Rule.anyOf(word(Role.COMMA), maybe(Role.COMMA).before(word(Role.AND)));
  }

  /** Articles and their like may stand before any edge. */
  Rule<Edge> edge(Predicate<Edge> test) {
    return position -> {
      List<Match<Edge>> matches = new ArrayList<>();
      for (Edge edge : lattice.from(position)) {
        Match<Edge> match = new Match<>(edge.to(), edge, List.of(edge), List.of());
        if (test.test(edge)) {
          matches.add(match);
        } else if (edge.is(Role.SOFT)) {
          edge(test).at(edge.to()).forEach(next -> matches.add(match.followedBy(next)));
        }
      }
      return matches;
    };
  }

  /** Matches a word in any of the roles, and gives its argument. */
  Rule<String> word(Role... roles) {
    List<Role> wanted = List.of(roles);
    return meaning(Word.class, word -> wanted.contains(word.role())).map(Word::argument);
  }

  Rule<Boolean> maybe(Role... roles) {
    return word(roles).optional();
  }

  Rule<Grain> grain(Role role) {
    return word(role).where(argument -> !argument.isEmpty()).map(Grain::valueOf);
  }

  <T> Rule<T> meaning(Class<T> type, Predicate<T> test) {
    return edge(edge -> type.isInstance(edge.meaning()) && test.test(type.cast(edge.meaning())))
        .map(edge -> type.cast(edge.meaning()));
  }

  Rule<Thing> thing() {
    return meaning(Thing.class, thing -> true);
  }

  Rule<Property> property(Predicate<Property> test) {
    Rule<Property> alone =
        edge(e -> !e.is(Edge.Mark.VERB) && e.meaning() instanceof Property p && test.test(p))
            .map(e -> (Property) e.meaning());
    return Rule.anyOf(alone, thing().before(alone));
  }

  /** Matches no tokens, and gives what has a name that an adjective implies. */
  Rule<Referent> implied(String name, int cost) {
    return position ->
        lattice.implied(name, position, cost).stream()
            .map(edge -> new Match<>(position, (Referent) edge.meaning(), List.of(edge), List.of()))
            .toList();
  }

  /** An amount: "$1,200", "twenty five", "2.5 million", "3万元". */
  Rule<BigDecimal> amount() {
    Rule<BigDecimal> scale = word(Role.SCALE).map(BigDecimal::new).orElse(BigDecimal.ONE);
    return maybe(Role.CURRENCY)
        .before(number())
        .and(scale, BigDecimal::multiply)
        .skipping(maybe(Role.CURRENCY));
  }

  /** A whole number within bounds. */
  Rule<Integer> whole(int least, int most) {
    return number()
        .where(
            n ->
                n.scale() == 0
                    && n.compareTo(BigDecimal.valueOf(least)) >= 0
                    && n.compareTo(BigDecimal.valueOf(most)) <= 0)
        .map(BigDecimal::intValue);
  }

  private Rule<BigDecimal> number() {
    Rule<Integer> spelled = word(Role.NUMBER).map(Integer::valueOf);
    Rule<Integer> compound =
        spelled
            .where(tens -> tens >= 20)
            .and(spelled.where(ones -> ones > 0 && ones < 10), Integer::sum);
    return Rule.anyOf(
        meaning(BigDecimal.class, number -> true),
        Rule.<Integer>anyOf(spelled, compound).map(BigDecimal::valueOf));
  }
}
