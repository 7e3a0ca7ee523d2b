package dev.nl2sql.semantic.internal.rules.grammar;

import static dev.nl2sql.semantic.internal.rules.grammar.Rule.anyOf;

import dev.nl2sql.internal.time.Grain;
import dev.nl2sql.semantic.internal.rules.domain.Figure;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase.Most.Form;
import dev.nl2sql.semantic.internal.rules.lattice.Lattice;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.time.LocalDate;
import java.util.List;

/** The phrases that a question is made of. */
final class PhraseRules {
  private static final int MAX_LIMIT = 100_000;

  private final Terminals is;
  private final TimeRules time;
  private final ConditionRules conditions;
  private final OperandRules operands;

  PhraseRules(Lattice lattice, LocalDate today) {
    this.is = new Terminals(lattice);
    this.time = new TimeRules(is, today);
    this.conditions = new ConditionRules(is, time);
    this.operands = new OperandRules(is, anyOf(conditions.modifiers()));
  }

  Rule<Phrase> any() {
    return anyOf(
        is.maybe(Role.DISTINCT).before(is.thing()).map(Phrase.Mention::new),
        new NumberRules(is).numbered().map(Phrase.Mention::new),
        outputs(),
        is.word(Role.EVERYTHING).map(word -> new Phrase.Everything()),
        conditions.any(operands).map(Phrase.Filter::new),
        conditions.contrast().map(Phrase.Contrast::new),
        groups(),
        rankings(),
        sorts(),
        comparisons());
  }

  private static Phrase output(Operand operand) {
    return new Phrase.Output(List.of(operand), false);
  }

  private Rule<Phrase> period() {
    return is.grain(Role.UNIT).map(grain -> output(new Operand.Bucket(null, grain)));
  }

  private Rule<Phrase> outputs() {
    Rule<Property> property = is.property(p -> true);
    // "The singer's name" is a mention and an output, so that the singer can be what is ranked.
    Rule<Property> tight = property.without(Role.SOFT);
    return anyOf(
        is.maybe(Role.DISTINCT)
            .and(
                tight, (distinct, p) -> new Phrase.Output(List.of(new Operand.Plain(p)), distinct)),
        operands.measure().map(PhraseRules::output),
        operands.aggregates().map(all -> new Phrase.Output(all, false)),
        period());
  }

  private Rule<Phrase> groups() {
    Rule<Phrase> key =
        anyOf(
            is.thing().map(Phrase.Mention::new),
            is.property(p -> true).map(p -> output(new Operand.Plain(p))),
            is.property(p -> p.type() == Property.Type.DATE)
                .and(is.grain(Role.UNIT), (p, grain) -> output(new Operand.Bucket(p, grain))),
            is.grain(Role.UNIT)
                .skipping(is.word(Role.OF))
                .and(
                    is.property(p -> p.type() == Property.Type.DATE),
                    (grain, p) -> output(new Operand.Bucket(p, grain))),
            period());
    Rule<List<Phrase>> keys =
        anyOf(is.maybe(Role.DISTINCT).before(key).separatedBy(is.separator()));
    return anyOf(
        is.word(Role.EACH).and(keys, (word, all) -> new Phrase.Group(all, word.equals("tally"))),
        is.word(Role.BY)
            .before(keys)
            .skipping(is.maybe(Role.GROUPED))
            .map(all -> new Phrase.Group(all, true)),
        keys.skipping(is.word(Role.GROUPED)).map(all -> new Phrase.Group(all, true)),
        is.grain(Role.PERIODIC)
            .map(grain -> new Phrase.Group(List.of(output(new Operand.Bucket(null, grain))), true)),
        is.word(Role.TREND).map(word -> new Phrase.Trend()));
  }

  private Rule<Phrase> rankings() {
    Rule<Integer> limit = is.whole(1, MAX_LIMIT).skipping(is.maybe(Role.CLASSIFIER));
    Rule<Boolean> top = is.word(Role.TOP).map("+"::equals);
    Rule<Boolean> most = is.word(Role.MOST).map(a -> a.startsWith("+"));
    Rule<Boolean> mostMany =
        is.word(Role.MOST).where(a -> a.endsWith("many")).map(a -> a.startsWith("+"));
    Rule<Operand> ordered = operands.ordered();
    Rule<Operand> counted = operands.counted();
    return anyOf(
        top.and(limit.orElse(0), Phrase.Top::new),
        most.and(limit, Phrase.Top::new).where(phrase -> !is.isChinese()),
        is.word(Role.FIRST).map(word -> new Phrase.Top(true, 1)),
        limit.map(Phrase.Limit::new),
        is.word(Role.BY)
            .before(
                anyOf(
                    ordered,
                    operands
                        .counted()
                        .where(Operand.Count.class::isInstance)
                        .where(c -> !is.isChinese())))
            .map(Phrase.By::new),
        most.skipping(is.maybe(Role.HOW_MUCH))
            .and(ordered, (down, key) -> new Phrase.Most(down, key, Form.LEADING)),
        mostMany.and(counted, (down, key) -> new Phrase.Most(down, key, Form.LEADING)),
        ordered
            .skipping(is.maybe(Role.BE))
            .and(most, (key, down) -> new Phrase.Most(down, key, Form.ADJECTIVE)),
        is.maybe(Role.HAVE)
            .before(counted)
            .and(mostMany, (key, down) -> new Phrase.Most(down, key, Form.ADJECTIVE))
            .where(m -> is.isChinese()),
        is.word(Role.EXTREME).then(this::adjective),
        is.word(Role.COMMON).map(a -> new Phrase.Most(a.equals("+"), null, Form.COMMON)));
  }

  /** The argument is a direction, then the names of what may be meant, likeliest first. */
  private Rule<Phrase> adjective(String argument) {
    boolean descending = argument.startsWith("+");
    List<String> names = List.of(argument.substring(2).split("\\|", -1));
    if (names.equals(List.of("@"))) {
      return Rule.just(new Phrase.Most(descending, null, Form.LATEST));
    }
    Rule<Phrase> rule = Rule.never();
    for (int i = 0; i < names.size(); i++) {
      boolean reversed = names.get(i).startsWith("-");
      Rule<Operand> key =
          is.implied(names.get(i).substring(reversed ? 1 : 0), i)
              .where(r -> !(r instanceof Property p) || p.isOrdered())
              .map(
                  r ->
                      r instanceof Figure f
                          ? new Operand.Declared(f)
                          : new Operand.Plain((Property) r));
      rule = anyOf(rule, key.map(k -> new Phrase.Most(descending != reversed, k, Form.ADJECTIVE)));
    }
    return rule;
  }

  private Rule<Phrase> sorts() {
    Rule<Operand> key = anyOf(operands.ordered(), is.property(p -> true).map(Operand.Plain::new));
    Rule<Operand> owned = is.maybe(Role.OWN).before(key);
    Rule<String> direction =
        anyOf(
            is.maybe(Role.DURING, Role.BY)
                .before(is.word(Role.DIRECTION))
                .skipping(is.maybe(Role.ORDER, Role.SORT)),
            is.word(Role.ORDER).before(is.word(Role.DIRECTION)));
    Rule<String> sort = is.word(Role.SORT);
    Rule<String> directed = anyOf(direction, sort.before(direction));
    return anyOf(
        directed.map(d -> new Phrase.Sort(d, null)),
        sort.map(d -> new Phrase.Sort(d, null)),
        Rule.<String>anyOf(directed, sort)
            .skipping(is.word(Role.BY, Role.OF))
            .and(owned, Phrase.Sort::new),
        is.maybe(Role.SORT)
            .before(is.word(Role.BY))
            .before(is.word(Role.DIRECTION))
            .and(owned, Phrase.Sort::new),
        is.word(Role.BY)
            .before(owned)
            .and(
                anyOf(directed, sort.where(d -> is.isChinese())), (k, d) -> new Phrase.Sort(d, k)));
  }

  private Rule<Phrase> comparisons() {
    Rule<String> versus = is.word(Role.VERSUS).skipping(is.maybe(Role.DURING));
    Rule<Grain> before =
        anyOf(
            is.word(Role.PREVIOUS).before(is.grain(Role.UNIT)),
            is.grain(Role.UNIT).skipping(is.word(Role.BEFORE_THAT)),
            is.word(Role.SAME_PERIOD).before(is.word(Role.YEAR_BEFORE)).map(word -> Grain.YEAR),
            is.word(Role.YEAR_BEFORE).before(is.word(Role.SAME_PERIOD)).map(word -> Grain.YEAR));
    Rule<Phrase> earlier =
        anyOf(
            before.map(Phrase.Change::new),
            time.span().map(Phrase.Versus::new),
            is.word(Role.PRIOR_PERIOD).map(word -> new Phrase.Change(null)));
    return anyOf(
        is.word(Role.CHANGE).map(a -> new Phrase.Change(a.isEmpty() ? null : Grain.valueOf(a))),
        is.word(Role.SHARE).map(word -> new Phrase.Share()),
        versus.before(earlier),
        is.word(Role.AND).before(earlier).skipping(is.word(Role.COMPARISON)));
  }
}
