package dev.nl2sql.semantic.internal.rules.grammar;

import static dev.nl2sql.semantic.internal.rules.grammar.Rule.anyOf;

import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Value;
import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Span;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Conditions on stored values, text and dates, and how they and those on numbers combine. */
final class ConditionRules {

  private final Terminals is;
  private final TimeRules time;
  private final Rule<Boolean> negation;
  private final Rule<Condition> valued;

  ConditionRules(Terminals is, TimeRules time) {
    this.is = is;
    this.time = time;
    this.negation = is.word(Role.NOT).skipping(is.maybe(Role.LINK, Role.BE, Role.HAVE)).optional();
    this.valued = valued();
  }

  /**
   * Conditions that can stand before a noun, like adjectives. They become the match's modifiers.
   */
  Rule<Boolean> modifiers() {
    Rule<Condition> one =
        anyOf(valued, time.span().map(span -> new Condition.During(null, List.of(span))));
    Rule<List<Condition>> some =
        anyOf(Rule.just(List.of()), one.map(List::of), one.and(one, List::of));
    return position ->
        some.at(position).stream()
            .map(m -> new Match<>(m.end(), true, m.edges(), m.value()))
            .toList();
  }

  Rule<Condition> any(OperandRules operands) {
    NumberRules numbers = new NumberRules(is);
    Rule<Condition> simple =
        anyOf(valued, numbers.compared(operands), numbers.averaged(), textual(), dated());
    Rule<Condition> ofRows = simple.where(c -> !c.isOnMeasure() && !c.operands().isEmpty());
    Rule<Condition> second =
        is.word(Role.OR).before(is.maybe(Role.HAVE, Role.BE, Role.LINK)).before(ofRows);
    Rule<Condition> either =
        is.maybe(Role.EITHER)
            .before(ofRows)
            .<Condition, Condition>and(second, Condition.Either::new)
            .where(ConditionRules::needsOr);
    Rule<Condition> without =
        is.word(Role.WITHOUT)
            .before(is.maybe(Role.ANY))
            .before(modifiers())
            .before(is.thing())
            .map(Condition.Without::new);
    return anyOf(simple, either, without);
  }

  /** Two values of one property are one list, and "not A or B" has two meanings. */
  private static boolean needsOr(Condition condition) {
    Condition.Either either = (Condition.Either) condition;
    return !either.isNegative()
        && !(either.first() instanceof Condition.OneOf
            && either.second() instanceof Condition.OneOf
            && either.operands().stream().map(o -> o.reads().map(Property::name)).distinct().count()
                == 1);
  }

  private Rule<Condition> valued() {
    Rule<Property> name = is.property(p -> true);
    Rule<Condition.OneOf> bare =
        values(edge -> !edge.is(Edge.Mark.TERSE))
            .where(c -> !c.property().is(Property.Trait.DIRECTED));
    Rule<Condition.OneOf> any = values(edge -> true);
    Rule<Boolean> copula = anyOf(is.word(Role.BE, Role.OF, Role.NAMED), equality()).optional();
    Rule<Condition.OneOf> named =
        name.skipping(copula)
            .then(
                p ->
                    negation.and(
                        any.where(c -> c.property().equals(p)), ConditionRules::negatedIf));
    Rule<Condition.OneOf> plain =
        anyOf(
            bare,
            named.where(c -> !c.negated()),
            any.then(
                c ->
                    is.maybe(Role.AS)
                        .before(is.maybe(Role.OWN))
                        .before(name.where(c.property()::equals))
                        .map(p -> c)),
            is.word(Role.NAMED).before(any).where(c -> c.property().is(Property.Trait.LABEL)));
    return anyOf(
        named,
        negation.and(is.maybe(Role.EITHER).before(plain), ConditionRules::negatedIf),
        is.maybe(Role.NOT)
            .before(plain)
            .skipping(is.word(Role.NOT_AFTER))
            .map(c -> negatedIf(true, c)));
  }

  private Rule<String> equality() {
    return is.word(Role.COMPARE).where("="::equals);
  }

  /** Values of one property: "east", "east, west or north", "华东和华西". */
  private Rule<Condition.OneOf> values(Predicate<Edge> test) {
    Rule<Value> value =
        is.edge(edge -> edge.meaning() instanceof Value && test.test(edge))
            .map(edge -> (Value) edge.meaning());
    return value.then(
        first -> {
          Rule<Value> next = value.where(other -> other.property().equals(first.property()));
          Function<Rule<?>, Rule<List<Value>>> joinedBy =
              conjunction -> {
                Rule<?> separator =
                    anyOf(is.word(Role.COMMA), is.maybe(Role.COMMA).before(conjunction));
                return separator.before(next.separatedBy(separator));
              };
          return anyOf(
              Rule.just(oneOf(first, List.of(), false)),
              joinedBy.apply(is.word(Role.OR)).map(rest -> oneOf(first, rest, false)),
              joinedBy.apply(is.word(Role.AND)).map(rest -> oneOf(first, rest, true)));
        });
  }

  private static Condition.OneOf oneOf(Value first, List<Value> rest, boolean listed) {
    List<String> stored =
        Stream.concat(Stream.of(first), rest.stream())
            .flatMap(v -> v.stored().stream())
            .distinct()
            .toList();
    return new Condition.OneOf(first.property(), stored, false, listed);
  }

  private static Condition.OneOf negatedIf(boolean negated, Condition.OneOf c) {
    return negated ? new Condition.OneOf(c.property(), c.values(), true, false) : c;
  }

  /** "East vs west" asks for a figure for each. */
  Rule<Condition.OneOf> contrast() {
    Rule<Value> value =
        is.edge(e -> e.meaning() instanceof Value && !e.is(Edge.Mark.TERSE))
            .map(e -> (Value) e.meaning());
    return value
        .separatedBy(is.word(Role.VERSUS).skipping(is.maybe(Role.DURING)))
        .where(all -> all.size() > 1 && all.stream().map(Value::property).distinct().count() == 1)
        .map(all -> oneOf(all.get(0), all, true));
  }

  private Rule<Condition> textual() {
    Rule<String> quoted =
        is.maybe(Role.TEXT)
            .before(is.meaning(String.class, text -> !text.isBlank() && text.indexOf('\0') < 0));
    return anyOf(
        is.property(p -> p.type() == Property.Type.TEXT)
            .skipping(is.maybe(Role.LINK))
            .then(
                p ->
                    is.word(Role.MATCH)
                        .and(quoted, (shape, text) -> new Condition.Contains(p, shape, text))),
        is.property(p -> true)
            .skipping(is.maybe(Role.BE))
            .and(is.maybe(Role.NOT).skipping(is.word(Role.EMPTY)), Condition.Missing::new));
  }

  private Rule<Condition> dated() {
    Rule<List<Span>> closed =
        time.span().separatedBy(is.word(Role.OR).skipping(is.maybe(Role.DURING)));
    Rule<List<Span>> spans =
        anyOf(
            closed,
            time.bounded().separatedBy(is.word(Role.OR)),
            time.bounded()
                .skipping(is.maybe(Role.AND))
                .then(
                    a ->
                        time.bounded()
                            .where(
                                b -> !a.hasEnd() && !b.hasStart() && a.from().isBefore(b.until()))
                            .map(b -> List.of(Span.between(a.from(), b.until())))));
    Rule<List<Span>> phrase = is.maybe(Role.DURING).before(is.maybe(Role.EITHER)).before(spans);
    Rule<Property> date =
        anyOf(is.property(Property::isTime), is.meaning(Property.class, Property::isTime));
    return anyOf(
        phrase.map(s -> new Condition.During(null, s)),
        date.skipping(is.maybe(Role.BE)).and(phrase, Condition.During::new),
        phrase.and(date, (s, p) -> new Condition.During(p, s)).where(c -> is.isChinese()));
  }
}
