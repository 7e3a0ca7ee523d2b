package dev.nl2sql.semantic.internal.rules.grammar;

import static dev.nl2sql.semantic.internal.rules.grammar.Rule.anyOf;

import dev.nl2sql.semantic.internal.rules.domain.Figure;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.List;
import java.util.stream.Stream;

/** Counts, aggregates and declared metrics. */
final class OperandRules {
  private final Terminals is;
  private final Rule<Operand> figure;
  private final Rule<Operand> counted;
  private final Rule<List<Operand>> aggregates;
  private final Rule<Operand> measure;

  OperandRules(Terminals is, Rule<Boolean> modifiers) {
    this.is = is;
    Rule<Figure> named = is.meaning(Figure.class, f -> true);
    this.figure =
        anyOf(
            named.map(Operand.Declared::new),
            is.word(Role.AGGREGATE)
                .skipping(modifiers)
                .then(f -> named.where(m -> restates(f, m)))
                .map(Operand.Declared::new),
            named.then(
                m ->
                    is.word(Role.AGGREGATE_AFTER)
                        .where(f -> restates(f, m))
                        .map(f -> new Operand.Declared(m))));
    Rule<Operand> countable =
        anyOf(
            is.thing().map(Operand.Count::new),
            is.property(p -> p.type() == Property.Type.TEXT)
                .map(p -> new Operand.Aggregate("COUNT", p)),
            named.where(Figure::countable).map(Operand.Declared::new));
    Rule<Operand> different =
        is.word(Role.DISTINCT)
            .before(
                anyOf(
                    countable,
                    is.property(p -> true).<Operand>map(p -> new Operand.Aggregate("COUNT", p))));
    this.counted =
        anyOf(
            is.maybe(Role.CLASSIFIER)
                .before(is.maybe(Role.ALL))
                .before(modifiers)
                .before(anyOf(countable, different)));
    this.aggregates = aggregates(modifiers);
    Rule<Boolean> total = is.word(Role.AGGREGATE).where("SUM"::equals).optional();
    this.measure =
        anyOf(
            figure,
            aggregates.where(all -> all.size() == 1).map(all -> all.get(0)),
            total.before(is.word(Role.COUNT)).before(is.maybe(Role.TOTALLED)).before(counted),
            total
                .before(anyOf(countable, different))
                .skipping(is.maybe(Role.TOTALLED))
                .skipping(is.word(Role.COUNT_AFTER))
                .skipping(is.maybe(Role.CLASSIFIER)),
            is.word(Role.AGGREGATE)
                .where("SUM"::equals)
                .before(modifiers)
                .before(pluralThing())
                .where(this::hasNothingToSum)
                .map(Operand.Count::new),
            is.word(Role.COUNT)
                .before(
                    is.property(p -> p.is(Property.Trait.ADDITIVE) && p.is(Property.Trait.WHOLE)))
                .map(p -> new Operand.Aggregate("SUM", p)));
  }

  private Rule<Thing> pluralThing() {
    return is.edge(e -> e.meaning() instanceof Thing && e.is(Edge.Mark.PLURAL))
        .map(e -> (Thing) e.meaning());
  }

  /** "Total customers" counts them, but "total payments" may add them up. */
  private boolean hasNothingToSum(Thing thing) {
    return thing.domain().isEmpty()
        && Stream.of("amount", "total", "price", "quantity", "value")
            .allMatch(
                name ->
                    is.implied(name, 0)
                        .where(r -> r instanceof Property p && p.owner().equals(thing))
                        .at(0)
                        .isEmpty());
  }

  /** "Total revenue" is revenue; "average revenue" is something that nobody declared. */
  private static boolean restates(String function, Figure figure) {
    return function.equals(figure.function())
        || (function.equals("SUM") && !List.of("AVG", "MIN", "MAX").contains(figure.function()));
  }

  /** "The minimum and maximum price", "平均价格", "价格的总和". */
  private Rule<List<Operand>> aggregates(Rule<Boolean> modifiers) {
    Rule<Property> property = is.property(Property::isOrdered);
    Rule<List<String>> functions = is.word(Role.AGGREGATE).separatedBy(is.separator());
    Rule<List<String>> after = is.word(Role.AGGREGATE_AFTER).separatedBy(is.separator());
    Rule<List<Operand>> all =
        anyOf(
            functions
                .skipping(is.maybe(Role.ALL))
                .skipping(modifiers)
                .and(property, OperandRules::aggregated),
            property.and(after, (p, f) -> aggregated(f, p)));
    return all.where(list -> !list.isEmpty());
  }

  private static List<Operand> aggregated(List<String> functions, Property property) {
    boolean fits =
        property.type() == Property.Type.NUMBER || List.of("MIN", "MAX").containsAll(functions);
    return fits
        ? functions.stream().<Operand>map(f -> new Operand.Aggregate(f, property)).toList()
        : List.of();
  }

  Rule<Operand> figure() {
    return figure;
  }

  /** What follows "how many", "the most" or "more than three". */
  Rule<Operand> counted() {
    return counted;
  }

  Rule<List<Operand>> aggregates() {
    return aggregates;
  }

  Rule<Operand> measure() {
    return measure;
  }

  /** What rows or groups can be ranked by. */
  Rule<Operand> ordered() {
    return anyOf(
        measure.where(m -> !(m instanceof Operand.Aggregate a && a.function().startsWith("M"))),
        is.property(Property::isOrdered).map(Operand.Plain::new));
  }
}
