package dev.nl2sql.semantic.internal.rules;

import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.grammar.Clause;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.grammar.Sentence;
import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.lattice.ValueProbes;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Ordering;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import dev.nl2sql.semantic.internal.rules.sql.QueryWriter;
import dev.nl2sql.semantic.internal.rules.words.Role;
import dev.nl2sql.view.UserView;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the guesses in a reading of the catalog. A dataset declares its names, joins and counts, so
 * a reading of one has none.
 */
final class Doubts {
  /** What a word costs when it is not read as the table or column that it names. */
  private static final int OVERRULED = 3;

  private final Plan plan;
  private final Sentence sentence;
  private final UserView view;
  private final ValueProbes probes;
  private final QueryWriter.Shape shape;

  private Doubts(Reading reading, UserView view, ValueProbes probes) {
    this.plan = reading.plan();
    this.sentence = reading.sentence();
    this.view = view;
    this.probes = probes;
    this.shape = QueryWriter.shape(plan, view);
  }

  /** The doubts are found as they are consumed, and those that need a query come last. */
  static Stream<Doubt> of(Reading reading, UserView view, ValueProbes probes) {
    return reading.plan().domain().isDeclared()
        ? Stream.empty()
        : Arrays.stream(Doubt.values()).filter(new Doubts(reading, view, probes)::has);
  }

  private boolean has(Doubt doubt) {
    return switch (doubt) {
      case COLUMNS ->
          addsNames() && asked().isEmpty() && plan.conditions().isEmpty() && limit() == 0;
      case ADDED_NAME -> addsNames() && !asked().isEmpty() && limit() == 0;
      case REPEATS -> !saysDifferent() && (dropsRepeats() || countsOnce());
      case JOIN_PATH -> shape.passesThrough();
      case OWNER -> IntStream.range(1, sentence.clauses().size()).anyMatch(this::changesOwner);
      case WORDING -> overrulesName() || takesDateForAge() || restates() || goesOn();
      case BOTH_VALUES -> plan.measures().isEmpty() && choices().anyMatch(this::mayMeanBoth);
      case AVERAGE -> plan.measures().stream().anyMatch(this::averagesAnother);
      case PADDED ->
          choices().flatMap(c -> c.values().stream()).anyMatch(v -> !v.equals(v.strip()));
      case MISSING_VALUES -> choices().filter(Condition.OneOf::negated).anyMatch(this::hasNulls);
      case NUMBERS_AS_TEXT -> sortsNumbersAsText();
      case TIE -> limit() == 1 && isTied(plan.ordering().orElseThrow());
    };
  }

  private int limit() {
    return plan.ordering().map(Ordering::limit).orElse(0);
  }

  private Stream<Edge> edges() {
    return sentence.clauses().stream().flatMap(clause -> clause.edges().stream());
  }

  private Stream<Condition.OneOf> choices() {
    return plan.conditions().stream()
        .filter(Condition.OneOf.class::isInstance)
        .map(Condition.OneOf.class::cast);
  }

  private List<Operand> asked() {
    return sentence.phrases(Phrase.Output.class).stream()
        .flatMap(output -> output.operands().stream())
        .toList();
  }

  /** Whether a list shows a name or key that was not asked for, short of the whole row. */
  private boolean addsNames() {
    List<Operand> added =
        plan.shown().stream()
            .filter(o -> !asked().contains(o))
            .filter(o -> choices().noneMatch(c -> c.listed() && c.operands().contains(o)))
            .toList();
    return plan.measures().isEmpty()
        && sentence.phrases(Phrase.Everything.class).isEmpty()
        && !added.isEmpty()
        && (!asked().isEmpty()
            || added.size() < plan.domain().properties(added.get(0).owners().get(0)).size());
  }

  private boolean saysDifferent() {
    return edges().anyMatch(edge -> edge.is(Role.DISTINCT));
  }

  /** "The countries" are four values or three; "which countries" and one row's country are not. */
  private boolean dropsRepeats() {
    boolean which = sentence.has(Role.WHICH) && !plan.conditions().isEmpty();
    boolean single = choices().anyMatch(c -> !c.negated() && c.property().identifies());
    return plan.distinct()
        ? !which && !(single && shape.tables() == 1)
        : plan.measures().isEmpty() && shape.foldsRows() && !asked().isEmpty();
  }

  /** "How many countries", where each is on many rows. */
  private boolean countsOnce() {
    return plan.measures().stream()
        .anyMatch(
            measure ->
                measure instanceof Operand.Aggregate aggregate
                    ? aggregate.function().equals("COUNT")
                    : !plan.tally() && !shape.pairs() && !measure.owners().contains(shape.root()));
  }

  /** In "the ids and texts of paragraphs", a vague name is likely to be its neighbour's. */
  private boolean changesOwner(int i) {
    Clause first = sentence.clauses().get(i - 1);
    Clause second = sentence.clauses().get(i);
    boolean qualified = i > 1 && sentence.clauses().get(i - 2).isMention() && first.gap().isSoft();
    return first.showsAttribute()
        && second.showsAttribute()
        && !qualified
        && first.edges().stream().anyMatch(edge -> edge.is(Edge.Mark.LOCAL))
        && !owners(first).equals(owners(second));
  }

  private static List<Thing> owners(Clause output) {
    return ((Phrase.Output) output.phrase()).operands().get(0).owners();
  }

  private boolean overrulesName() {
    return sentence.tail().cost() >= OVERRULED
        || sentence.clauses().stream().anyMatch(clause -> clause.gap().cost() >= OVERRULED)
        || edges().anyMatch(edge -> !edge.is(Edge.Mark.IMPLIED) && edge.cost() >= OVERRULED);
  }

  /** "The oldest" was read from a date, although the table has an age that is stored as text. */
  private boolean takesDateForAge() {
    return plan
        .ordering()
        .flatMap(ordering -> ordering.key().reads())
        .filter(Property::isTime)
        .filter(date -> edges().anyMatch(e -> e.is(Edge.Mark.IMPLIED) && date.equals(e.meaning())))
        .stream()
        .flatMap(date -> plan.domain().properties(date.owner()).stream())
        .anyMatch(property -> property.name().english().equals("age"));
  }

  /** Nobody asks for the name of the one named Ada. */
  private boolean restates() {
    return choices().anyMatch(c -> !c.negated() && c.operands().equals(plan.shown()));
  }

  /** A second sentence may replace what the first asks for, or add to it. */
  private boolean goesOn() {
    return sentence.clauses().stream().skip(1).anyMatch(clause -> clause.gap().has(Role.STOP));
  }

  private boolean mayMeanBoth(Condition.OneOf choice) {
    return choice.listed() && !choice.negated() && !choice.property().identifies();
  }

  /** "The average rating of shops", where it is their reviews that have ratings. */
  private boolean averagesAnother(Operand measure) {
    return measure instanceof Operand.Aggregate aggregate
        && aggregate.function().equals("AVG")
        && !plan.things().isEmpty()
        && !plan.things().contains(aggregate.property().owner())
        && plan.groups().stream()
            .noneMatch(g -> g.reads().filter(Property::identifies).isPresent());
  }

  private boolean hasNulls(Condition.OneOf choice) {
    return !choice.property().is(Property.Trait.PRIVATE)
        && choice.property().column().filter(probes::holdsNull).isPresent();
  }

  private boolean sortsNumbersAsText() {
    return plan.ordering()
        .map(Ordering::key)
        .filter(Operand.Plain.class::isInstance)
        .flatMap(Operand::reads)
        .filter(key -> key.type() == Property.Type.TEXT && !key.is(Property.Trait.PRIVATE))
        .flatMap(Property::column)
        .filter(probes::holdsNumbers)
        .isPresent();
  }

  private boolean isTied(Ordering ordering) {
    Plan firstTwo =
        new Plan(
            plan.domain(),
            plan.things(),
            plan.subject(),
            Stream.concat(Stream.of(ordering.key()), plan.shown().stream()).distinct().toList(),
            plan.distinct(),
            plan.conditions(),
            plan.groups(),
            Optional.of(new Ordering(ordering.key(), ordering.descending(), 2, List.of())),
            Optional.empty(),
            false);
    return ordering.within().isEmpty()
        && plan.comparison().isEmpty()
        && QueryWriter.write(firstTwo, view).filter(probes::startsWithTie).isPresent();
  }
}
