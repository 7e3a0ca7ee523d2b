package dev.nl2sql.semantic.internal.rules.meaning;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;

import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.grammar.Clause;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.meaning.Ranking.Kind;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spells out the measures and keys that a question leaves unsaid. */
final class Implications {
  private static final int MAX_CHOICES = 4;

  private Implications() {}

  /** Returns a frame for each way of doing so, likeliest first. */
  static List<Frame> of(Frame frame) {
    countLoneThing(frame);
    sumQuantities(frame);
    return keys(frame).stream()
        .flatMap(keyed -> listedValues(keyed).stream())
        .map(Implications::useCounters)
        .toList();
  }

  private static boolean spreadsOverTime(Frame frame) {
    return frame.has(Phrase.Trend.class)
        || frame.has(Phrase.Change.class)
        || frame.has(Phrase.Versus.class);
  }

  /** "Orders by month" counts them. */
  private static void countLoneThing(Frame frame) {
    boolean tallies =
        spreadsOverTime(frame)
            || frame.has(Phrase.Contrast.class)
            || frame.sentence.phrases(Phrase.Group.class).stream().anyMatch(Phrase.Group::tallies);
    if (tallies
        && frame.allMeasures().isEmpty()
        && frame.attributes.isEmpty()
        && frame.ranking.kind() == Kind.NONE
        && frame.head().isPresent()) {
      require(
          frame.eachValue.stream()
              .flatMap(key -> key.reads().stream())
              .noneMatch(p -> p.type() == Property.Type.NUMBER),
          "\"by price\" may mean sorted");
      frame.measures.add(new Operand.Count(frame.head().get()));
      frame.mentions.remove(Integer.valueOf(frame.layout.head()));
    }
  }

  /** "Amount by region" and "how much revenue" add it up. */
  private static void sumQuantities(Frame frame) {
    boolean overPeriod =
        frame.things().isEmpty()
            && frame.conditions.stream().anyMatch(Condition.During.class::isInstance);
    boolean asksAmount = frame.sentence.has(Role.HOW_MUCH) && !frame.sentence.chinese();
    for (Operand attribute : List.copyOf(frame.attributes)) {
      Optional<Property> additive = attribute.reads().filter(p -> p.is(Property.Trait.ADDITIVE));
      if (additive.isPresent()
          && !frame.eachThing.contains(additive.get().owner())
          && !frame.ranking.picks()
          && (frame.hasGroups()
              || spreadsOverTime(frame)
              || ((overPeriod || asksAmount) && frame.attributes.size() == 1))) {
        frame.attributes.remove(attribute);
        frame.measures.add(new Operand.Aggregate("SUM", additive.get()));
      }
    }
  }

  private static List<Frame> keys(Frame frame) {
    Operand key = frame.ranking.key();
    if (key != null) {
      require(frame.ranking.kind() != Kind.COMMON, "\"most common\" has its own key");
      return key instanceof Operand.Plain plain && frame.ranking.picks()
          ? perThing(frame, plain.property())
          : List.of(frame);
    }
    return switch (frame.ranking.kind()) {
      case NONE -> List.of(frame);
      case COMMON -> by(frame, Stream.of(frequency(frame)));
      case LATEST ->
          by(
              frame,
              frame.ranked().stream()
                  .flatMap(thing -> frame.domain.datesOf(thing).stream())
                  .map(Operand.Plain::new));
      case ALPHABETICAL -> by(frame, Stream.of(onlyShown(frame)));
      case SORT ->
          by(
              frame,
              Stream.of(frame.measures.size() == 1 ? frame.measures.get(0) : onlyShown(frame)));
      case BY, TOP, MOST -> top(frame);
    };
  }

  private static List<Frame> by(Frame frame, Stream<Operand> keys) {
    return keys.map(key -> frame.fork(copy -> copy.ranking = copy.ranking.by(key))).toList();
  }

  /**
   * A customer has many amounts: "by amount" is their sum, and "the highest" may also be one of
   * them.
   */
  private static List<Frame> perThing(Frame frame, Property key) {
    boolean own =
        frame.ranked().filter(thing -> frame.domain.reaches(thing, key.owner())).isPresent();
    if (own || !key.is(Property.Trait.ADDITIVE)) {
      return List.of(frame);
    }
    Stream<String> functions =
        frame.ranking.kind() == Kind.TOP
            ? Stream.of("SUM")
            : Stream.of("SUM", frame.ranking.descending() ? "MAX" : "MIN");
    return by(frame, functions.map(function -> new Operand.Aggregate(function, key)));
  }

  private static Operand frequency(Frame frame) {
    require(
        frame.attributes.size() == 1 && frame.mentions.size() <= 1,
        "\"most common\" is said of one property");
    Operand attribute = frame.attributes.get(0);
    require(attribute instanceof Operand.Plain, "\"most common\" is said of a stored property");
    Thing counted =
        frame.mentions.stream()
            .findFirst()
            .flatMap(frame::mentionAt)
            .orElse(attribute.owners().get(0));
    frame.mentions.clear();
    require(frame.reaches(counted, attribute), "each of those counted has one value");
    return new Operand.Count(counted);
  }

  private static Operand onlyShown(Frame frame) {
    List<Operand> shown =
        frame.attributes.isEmpty()
            ? frame.head().map(head -> frame.columns(head, Property.Trait.LABEL)).orElse(List.of())
            : frame.attributes;
    require(shown.size() == 1 && frame.measures.isEmpty(), "a direction alone needs one output");
    require(
        shown.get(0).reads().filter(Property::isOrdered).isPresent()
            || frame.sentence.phrases(Phrase.Sort.class).stream()
                .noneMatch(s -> s.direction().equals("best")),
        "names have no best");
    return shown.get(0);
  }

  /** "Top 5 products" names no measure, so the first metrics are offered. */
  private static List<Frame> top(Frame frame) {
    if (frame.measures.size() == 1) {
      return by(frame, frame.measures.stream());
    }
    require(frame.measures.isEmpty() && !frame.hasGroups(), "a top needs one key");
    List<Operand> quantities =
        frame.attributes.stream()
            .filter(
                a ->
                    a.reads()
                        .filter(p -> p.type() == Property.Type.NUMBER && p.isOrdered())
                        .isPresent())
            .toList();
    if (quantities.size() == 1) {
      List<Clause> clauses = frame.sentence.clauses();
      int at =
          IntStream.range(0, clauses.size())
                  .filter(i -> clauses.get(i).phrase() instanceof Phrase.Top)
                  .findFirst()
                  .orElseThrow()
              + (frame.sentence.chinese() ? -1 : 1);
      require(
          at >= 0
              && at < clauses.size()
              && clauses.get(at).phrase().equals(new Phrase.Output(quantities, false)),
          "a top stands beside its key");
      return by(frame, quantities.stream());
    }
    require(frame.domain.figures().size() > 1, "a lone metric would be a guess");
    return by(frame, frame.domain.figures().stream().limit(MAX_CHOICES).map(Operand.Declared::new));
  }

  /** "Revenue in the east and the west" is two figures or one. */
  private static List<Frame> listedValues(Frame frame) {
    List<Operand> listed =
        frame.conditions.stream()
            .filter(c -> c instanceof Condition.OneOf oneOf && oneOf.listed())
            .flatMap(c -> c.operands().stream())
            .filter(key -> !frame.eachValue.contains(key) && !frame.attributes.contains(key))
            .filter(
                key ->
                    key.reads()
                        .filter(p -> p.identifies() && frame.eachThing.contains(p.owner()))
                        .isEmpty())
            .toList();
    boolean apart =
        frame.sentence.has(Role.RESPECTIVELY, Role.COMPARISON) || frame.has(Phrase.Contrast.class);
    if (listed.isEmpty()) {
      return List.of(frame);
    }
    if (frame.allMeasures().isEmpty()) {
      // Values mean little without the names that they go with.
      return List.of(apart ? frame.fork(copy -> copy.attributes.addAll(0, listed)) : frame);
    }
    Frame each = frame.fork(copy -> copy.eachValue.addAll(listed));
    return apart
        ? List.of(each)
        : frame.sentence.has(Role.TOTALLED) ? List.of(frame) : List.of(each, frame);
  }

  /** A count that is declared as a metric means that metric. */
  private static Frame useCounters(Frame frame) {
    UnaryOperator<Operand> declared =
        operand ->
            operand instanceof Operand.Count count
                ? frame
                    .domain
                    .counter(count.thing())
                    .<Operand>map(Operand.Declared::new)
                    .orElse(operand)
                : operand;
    frame.measures.replaceAll(declared);
    frame.conditions.replaceAll(
        c ->
            c instanceof Condition.Compare compare
                ? new Condition.Compare(
                    declared.apply(compare.operand()), compare.sign(), compare.number())
                : c instanceof Condition.Between between
                    ? new Condition.Between(
                        declared.apply(between.operand()), between.low(), between.high())
                    : c);
    Operand key = frame.ranking.key();
    if (key != null) {
      frame.ranking = frame.ranking.by(declared.apply(key));
    }
    return frame;
  }
}
