package dev.nl2sql.semantic.internal.rules.meaning;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;
import static java.util.Objects.requireNonNull;

import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.grammar.Clause;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.meaning.Ranking.Kind;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Ordering;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plans a question that has no measure: a list or a look-up. */
final class Listings {
  private final Frame frame;
  private final Ranking ranking;

  Listings(Frame frame) {
    this.frame = frame;
    this.ranking = frame.ranking;
  }

  Plan plan() {
    require(
        frame.attributes.stream().allMatch(Operand.Plain.class::isInstance)
            && frame.comparison.isEmpty(),
        "periods need a measure");
    require(
        !frame.sentence.has(Role.HOW_MUCH)
            || frame.attributes.stream()
                .anyMatch(
                    a ->
                        a.reads()
                            .filter(p -> p.type() != Property.Type.TEXT || frame.sentence.chinese())
                            .isPresent()),
        "\"how much\" asks for a number");
    require(!frame.sentence.has(Role.TOTALLED), "a total needs a measure");
    List<Operand> within = new ArrayList<>();
    Optional<Thing> listed = frame.head();
    if (ranking.picks()) {
      within.addAll(frame.eachValue);
      for (Thing thing : frame.eachThing) {
        within.addAll(frame.columns(thing, Property.Trait.KEY));
        require(!within.isEmpty(), "a thing needs a key to be grouped by");
      }
    } else if (frame.hasGroups()) {
      require(
          frame.eachValue.isEmpty()
              && frame.eachThing.size() == 1
              && listed.isEmpty()
              && frame.sentence.phrases(Phrase.Group.class).stream()
                  .noneMatch(Phrase.Group::tallies),
          "groups need a measure");
      listed = Optional.of(frame.eachThing.get(0));
    }
    Optional<Thing> subject = ranking.picks() ? Optional.of(picked()) : listed.or(this::described);

    Set<Operand> shown = new LinkedHashSet<>();
    if (ranking.picks()) {
      shown.addAll(frame.eachValue);
      frame.eachThing.forEach(thing -> shown.addAll(frame.names(thing)));
    }
    if (frame.has(Phrase.Everything.class)) {
      require(subject.isPresent() && !frame.domain.isDeclared(), "all details are a table's");
      shown.addAll(everything(subject.get()));
    } else if (listed.isPresent()) {
      shown.addAll(listing(listed.get()));
    } else {
      require(!frame.attributes.isEmpty(), "nothing is asked for");
    }
    shown.addAll(frame.attributes);
    Operand key = ranking.key();
    if (key != null && ranking.kind() == Kind.TOP) {
      shown.add(key);
    }
    boolean distinct =
        frame.sentence.phrases(Phrase.Output.class).stream().anyMatch(Phrase.Output::distinct)
            || subject.isEmpty();
    require(
        !distinct || key == null || shown.contains(key),
        "different values have no one place in the order");
    checkQuantities(subject);
    if (ranking.picks()) {
      require(ranking.limit() > 0 || ranking.kind() == Kind.TOP, "how many are wanted is open");
      require(
          Stream.of(shown, within, List.of(requireNonNull(key)))
              .flatMap(Collection::stream)
              .allMatch(o -> frame.reaches(subject.orElseThrow(), o)),
          "what is picked has one of each output");
    }
    return new Plan(
        frame.domain,
        frame.things(),
        subject,
        List.copyOf(shown),
        distinct,
        frame.conditions,
        List.of(),
        Optional.ofNullable(key)
            .map(k -> new Ordering(k, ranking.descending(), ranking.limit(), within)),
        Optional.empty(),
        false);
  }

  private Thing picked() {
    Optional<Thing> ranked =
        frame
            .ranked()
            .or(
                () ->
                    frame.attributes.equals(List.of(requireNonNull(ranking.key())))
                            && ranking.kind() == Kind.TOP
                        ? described()
                        : Optional.empty());
    require(ranked.isPresent(), "a superlative picks a thing");
    return ranked.get();
  }

  /** The thing whose properties are asked for. Without one, the question is about values. */
  private Optional<Thing> described() {
    if (frame.asksWhichValue()) {
      return frame.identified();
    }
    List<Clause> clauses = frame.sentence.clauses();
    return IntStream.range(0, clauses.size())
        .boxed()
        .filter(
            i ->
                frame.mentions.contains(i)
                    ? !frame.layout.opening(i).endsIn(Role.HAVE)
                    : clauses.get(i).showsAttribute())
        .flatMap(i -> clauses.get(i).things().stream())
        .reduce((first, later) -> frame.sentence.chinese() ? later : first)
        .or(frame::identified)
        .or(
            () ->
                singledOut()
                    .filter(
                        thing -> frame.attributes.stream().allMatch(a -> frame.reaches(thing, a)))
                    .findFirst())
        .or(
            () ->
                frame.conditions.isEmpty() && ranking.kind() != Kind.NONE
                    ? frame.attributes.stream().flatMap(a -> a.owners().stream()).findFirst()
                    : Optional.empty());
  }

  /** The things that a condition picks out by name or key. */
  private Stream<Thing> singledOut() {
    return frame.conditions.stream()
        .filter(
            c ->
                c instanceof Condition.OneOf oneOf
                    && !oneOf.negated()
                    && oneOf.property().identifies())
        .flatMap(c -> c.operands().get(0).owners().stream());
  }

  private List<Operand> listing(Thing thing) {
    boolean nameless = frame.columns(thing, Property.Trait.LABEL).isEmpty();
    return nameless && frame.attributes.isEmpty() && !frame.domain.isDeclared()
        ? everything(thing)
        : frame.names(thing);
  }

  private List<Operand> everything(Thing thing) {
    return frame.domain.properties(thing).stream().<Operand>map(Operand.Plain::new).toList();
  }

  /** "The population of Asia" is a sum, not a list of the populations of its countries. */
  private void checkQuantities(Optional<Thing> subject) {
    for (Operand attribute : frame.attributes) {
      if (attribute.reads().filter(p -> p.type() == Property.Type.NUMBER).isPresent()) {
        boolean mayAddUp =
            attribute
                .reads()
                .orElseThrow()
                .name()
                .english()
                .matches("(total|sum|average|max|min)\\b.*");
        require(
            !mayAddUp
                || frame.attributes.size() > 1
                || frame.head().isPresent()
                || frame.hasGroups()
                || ranking.picks()
                || singledOut().findAny().isPresent(),
            "\"the total spent\" may be a column or its sum");
        Stream<Thing> single = Stream.concat(subject.stream(), singledOut());
        require(
            frame.identified().filter(thing -> frame.reaches(thing, attribute)).isPresent()
                || single.anyMatch(thing -> frame.reaches(thing, attribute)),
            "many quantities where one may be meant");
      }
    }
  }
}
