package dev.nl2sql.semantic.internal.rules.grammar;

import static dev.nl2sql.semantic.internal.rules.grammar.Rule.anyOf;
import static java.util.Objects.requireNonNull;

import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Conditions on numbers: comparisons, ranges, averages and keys. */
final class NumberRules {
  private static final Map<String, String> OPPOSITE =
      Map.of(">", "<=", "<", ">=", ">=", "<", "<=", ">", "=", "<>");

  private final Terminals is;

  NumberRules(Terminals is) {
    this.is = is;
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

  Rule<Condition> compared(OperandRules operands) {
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

  /** "Price above the average", "older than average", "above the average age". */
  Rule<Condition> averaged() {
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
        sign().and(amount, NumberRules::comparing),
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
}
