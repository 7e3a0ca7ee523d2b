package dev.nl2sql.semantic.internal.rules.grammar;

import static dev.nl2sql.semantic.internal.rules.grammar.Rule.anyOf;
import static java.util.Objects.requireNonNull;

import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.domain.Value;
import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Span;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Conditions on stored values, numbers, text and dates. */
final class ConditionRules {
  private static final Map<String, String> OPPOSITE =
      Map.of(">", "<=", "<", ">=", ">=", "<", "<=", ">", "=", "<>");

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

  /** "Order 42": the thing, with the condition on its key as a modifier. */
  Rule<Thing> numbered() {
    Rule<Thing> singular =
        is.edge(e -> e.meaning() instanceof Thing && !e.is(Edge.Mark.PLURAL))
            .map(e -> (Thing) e.meaning());
    Rule<Integer> number =
        is.maybe(Role.NUMBERED)
            .before(is.whole(0, Integer.MAX_VALUE))
            .where(n -> n < 1900 || n > 2099);
    return singular.then(
        thing ->
            both(
                Rule.just(thing),
                number.and(
                    is.implied("id", 0)
                        .where(
                            r ->
                                r instanceof Property p
                                    && p.owner().equals(thing)
                                    && p.is(Property.Trait.ID)
                                    && p.isNumeric()),
                    (n, key) ->
                        new Condition.OneOf((Property) key, List.of(n.toString()), false, false))));
  }

  Rule<Condition> any(OperandRules operands) {
    Rule<Condition> simple = anyOf(valued, compared(operands), averaged(), textual(), dated());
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

  private Rule<String> sign() {
    return is.maybe(Role.NOT)
        .and(
            is.word(Role.COMPARE).where(a -> !a.contains(" ")),
            (not, sign) -> not ? requireNonNull(OPPOSITE.get(sign)) : sign);
  }

  /** A test that still needs its operand: "over 5", "5 or more", "between 1 and 3". */
  private Rule<Function<Operand, Condition>> test() {
    Rule<BigDecimal> amount = is.amount().skipping(is.maybe(Role.CLASSIFIER));
    Rule<BigDecimal> low =
        anyOf(
            is.word(Role.BETWEEN).before(amount).skipping(is.word(Role.AND)),
            is.maybe(Role.BETWEEN, Role.FROM).before(amount).skipping(is.word(Role.TO)));
    return anyOf(
        sign().and(amount, ConditionRules::comparing),
        is.maybe(Role.DURING)
            .before(amount)
            .and(is.word(Role.COMPARE_AFTER), (n, sign) -> comparing(sign, n)),
        low.then(
                a ->
                    amount
                        .where(b -> a.compareTo(b) < 0)
                        .<Function<Operand, Condition>>map(
                            b -> o -> new Condition.Between(o, a, b)))
            .skipping(is.maybe(Role.BETWEEN_AFTER)));
  }

  private static Function<Operand, Condition> comparing(String sign, BigDecimal number) {
    return operand -> new Condition.Compare(operand, sign, number);
  }

  private Rule<Condition> compared(OperandRules operands) {
    Rule<Function<Operand, Condition>> test = anyOf(test());
    Rule<Operand> numeric = is.property(Property::isNumeric).map(Operand.Plain::new);
    Rule<Operand> operand = anyOf(numeric, operands.measure());
    Rule<Function<Operand, Condition>> further = is.word(Role.AND).before(test);
    Rule<Operand> age = anyOf(implied("age"), implied("年龄"));
    return anyOf(
        operand
            .skipping(is.maybe(Role.BE, Role.OF))
            .then(
                o ->
                    anyOf(
                        test.map(t -> t.apply(o)),
                        test.skipping(is.word(Role.OR))
                            .and(
                                test,
                                (a, b) -> (Condition) new Condition.Either(a.apply(o), b.apply(o))),
                        both(test.map(t -> t.apply(o)), further.map(t -> t.apply(o))))),
        test.and(operands.counted().without(Role.SOFT), Function::apply),
        test.skipping(is.maybe(Role.DURING))
            .and(operands.figure().where(f -> !is.isChinese()), Function::apply),
        sign()
            .then(
                sign ->
                    numeric
                        .skipping(is.maybe(Role.OF))
                        .and(is.amount(), (o, n) -> new Condition.Compare(o, sign, n))),
        is.word(Role.COMPARE)
            .where(a -> a.contains(" "))
            .map(a -> a.split(" ", 2))
            .then(
                a ->
                    is.amount()
                        .skipping(is.maybe(Role.AGED))
                        .and(implied(a[1]), (n, o) -> new Condition.Compare(o, a[0], n))),
        test.skipping(is.word(Role.AGED)).and(age, Function::apply),
        is.amount()
            .skipping(is.word(Role.AGED))
            .then(
                n ->
                    is.word(Role.COMPARE_AFTER)
                        .orElse("=")
                        .and(age, (sign, o) -> new Condition.Compare(o, sign, n))),
        numeric.then(o -> test.skipping(is.word(Role.AGED)).then(t -> age.where(o::equals).map(t))),
        equalled());
  }

  /** "Over 5 and under 9": the second condition rides along as a modifier. */
  private static <T> Rule<T> both(Rule<T> first, Rule<Condition> second) {
    return first.then(
        kept ->
            position ->
                second.at(position).stream()
                    .map(m -> new Match<>(m.end(), kept, m.edges(), List.of(m.value())))
                    .toList());
  }

  /** "Age 20", but not "sales of 2024", which is about a year. */
  private Rule<Condition> equalled() {
    return is.property(p -> p.isNumeric() && p.type() != Property.Type.YEAR)
        .skipping(is.maybe(Role.BE, Role.OF))
        .then(
            p ->
                is.maybe(Role.NOT)
                    .and(
                        is.amount()
                            .where(
                                n ->
                                    p.type() == Property.Type.IDENTIFIER
                                        || !n.toPlainString().matches("(19|20)\\d\\d"))
                            .separatedBy(is.word(Role.OR)),
                        (not, all) ->
                            new Condition.OneOf(
                                p,
                                all.stream().map(BigDecimal::toPlainString).toList(),
                                not,
                                false)));
  }

  private Rule<Operand> implied(String name) {
    return is.implied(name, 0)
        .where(r -> r instanceof Property p && p.type() == Property.Type.NUMBER)
        .map(r -> new Operand.Plain((Property) r));
  }

  /** "Price above the average", "older than average", "above the average age". */
  private Rule<Condition> averaged() {
    Rule<Property> number = is.property(p -> p.type() == Property.Type.NUMBER);
    Rule<String> beyond =
        sign().skipping(is.word(Role.AGGREGATE, Role.AGGREGATE_AFTER).where("AVG"::equals));
    return anyOf(
        number
            .skipping(is.maybe(Role.BE))
            .then(
                p ->
                    beyond
                        .skipping(number.where(p::equals).optional())
                        .map(sign -> new Condition.BeyondAverage(p, sign))),
        beyond.and(number, (sign, p) -> new Condition.BeyondAverage(p, sign)),
        is.word(Role.COMPARE)
            .where(a -> a.contains(" "))
            .map(a -> a.split(" ", 2))
            .skipping(is.word(Role.AGGREGATE).where("AVG"::equals))
            .then(
                a ->
                    implied(a[1])
                        .map(o -> new Condition.BeyondAverage(o.reads().orElseThrow(), a[0]))));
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
