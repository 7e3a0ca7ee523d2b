package dev.nl2sql.semantic.internal.rules.meaning;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;

import dev.nl2sql.semantic.internal.rules.domain.Domain;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.grammar.Clause;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.grammar.Sentence;
import dev.nl2sql.semantic.internal.rules.plan.Comparison;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The slots that a sentence fills. The steps of planning complete it; where they have a choice,
 * each choice gets a {@linkplain #fork copy}.
 */
final class Frame {
  final Domain domain;
  final Sentence sentence;
  final Layout layout;

  /** The clauses of the things that stand by themselves. */
  final List<Integer> mentions = new ArrayList<>();

  final List<Operand> attributes = new ArrayList<>();
  final List<Operand> measures = new ArrayList<>();
  final List<Condition> conditions = new ArrayList<>();
  final List<Thing> eachThing = new ArrayList<>();
  final List<Operand> eachValue = new ArrayList<>();
  Ranking ranking;
  Optional<Comparison> comparison = Optional.empty();

  Frame(Domain domain, Sentence sentence, Layout layout) {
    this.domain = domain;
    this.sentence = sentence;
    this.layout = layout;
    this.ranking = Ranking.of(sentence, layout);
    for (int i = 0; i < sentence.clauses().size(); i++) {
      fill(i, sentence.clauses().get(i));
    }
  }

  private Frame(Frame other) {
    domain = other.domain;
    sentence = other.sentence;
    layout = other.layout;
    mentions.addAll(other.mentions);
    attributes.addAll(other.attributes);
    measures.addAll(other.measures);
    conditions.addAll(other.conditions);
    eachThing.addAll(other.eachThing);
    eachValue.addAll(other.eachValue);
    ranking = other.ranking;
    comparison = other.comparison;
  }

  Frame fork(Consumer<Frame> change) {
    Frame copy = new Frame(this);
    change.accept(copy);
    return copy;
  }

  private void fill(int i, Clause clause) {
    conditions.addAll(clause.modifiers());
    Phrase phrase = clause.phrase();
    if (phrase instanceof Phrase.Mention mention) {
      if (isListedWithMeasures(i, mention.thing())) {
        measures.add(new Operand.Count(mention.thing()));
      } else {
        require(i == 0 || !layout.opening(i).endsIn(Role.AND), "two things in one list");
        mentions.add(i);
      }
    } else if (phrase instanceof Phrase.Output output) {
      List<Operand> shown = clause.showsMeasure() ? measures : attributes;
      shown.removeAll(output.operands());
      shown.addAll(output.operands());
    } else if (phrase instanceof Phrase.Filter filter) {
      conditions.add(filter.condition());
    } else if (phrase instanceof Phrase.Contrast contrast) {
      conditions.add(contrast.values());
    } else if (phrase instanceof Phrase.Group group) {
      for (Phrase key : group.keys()) {
        if (key instanceof Phrase.Mention mention) {
          eachThing.add(mention.thing());
        } else {
          eachValue.addAll(((Phrase.Output) key).operands());
        }
      }
    }
  }

  /** In "revenue and orders", orders are a number. */
  private boolean isListedWithMeasures(int i, Thing thing) {
    return domain.counter(thing).isPresent()
        && (joinsMeasure(i, i - 1) || joinsMeasure(i + 1, i + 1));
  }

  private boolean joinsMeasure(int gap, int measure) {
    List<Clause> clauses = sentence.clauses();
    return measure >= 0
        && measure < clauses.size()
        && clauses.get(measure).showsMeasure()
        && clauses.get(gap).gap().endsIn(Role.AND, Role.COMMA);
  }

  /** Every thing that the sentence names. */
  List<Thing> things() {
    return sentence.clauses().stream()
        .flatMap(clause -> clause.things().stream())
        .distinct()
        .toList();
  }

  /** The thing in a clause, if it still stands by itself. */
  Optional<Thing> mentionAt(int clause) {
    return mentions.contains(clause)
        ? Optional.of(sentence.clauses().get(clause).things().get(0))
        : Optional.empty();
  }

  Optional<Thing> head() {
    return mentionAt(layout.head());
  }

  /** The thing that is ranked: one that is named, or the one that the outputs identify. */
  Optional<Thing> ranked() {
    return mentionAt(ranking.noun()).or(this::identified);
  }

  /** The thing whose name or key is asked for. */
  Optional<Thing> identified() {
    return attributes.stream()
        .flatMap(a -> a.reads().stream())
        .filter(Property::identifies)
        .map(Property::owner)
        .findFirst();
  }

  /**
   * Whether the question is "which country", and so about a property's values and not about things.
   */
  boolean asksWhichValue() {
    return IntStream.range(0, sentence.clauses().size())
        .anyMatch(
            i ->
                sentence.clauses().get(i).showsAttribute() && layout.opening(i).endsIn(Role.WHICH));
  }

  boolean hasGroups() {
    return !eachThing.isEmpty() || !eachValue.isEmpty();
  }

  boolean has(Class<? extends Phrase> kind) {
    return !sentence.phrases(kind).isEmpty();
  }

  /** The measures that are shown, tested or ranked by. */
  List<Operand> allMeasures() {
    return Stream.of(
            measures.stream(),
            conditions.stream().flatMap(c -> c.operands().stream()),
            Stream.ofNullable(ranking.key()))
        .flatMap(each -> each)
        .filter(Operand::isMeasure)
        .distinct()
        .toList();
  }

  boolean reaches(Thing from, Operand to) {
    return to.owners().stream().allMatch(owner -> domain.reaches(from, owner));
  }

  List<Operand> columns(Thing thing, Property.Trait trait) {
    return domain.properties(thing, trait).stream().<Operand>map(Operand.Plain::new).toList();
  }

  /** What shows which thing a row is about, unless the outputs already do. */
  List<Operand> names(Thing thing) {
    if (attributes.stream()
        .flatMap(a -> a.reads().stream())
        .anyMatch(p -> p.identifies() && p.owner().equals(thing))) {
      return List.of();
    }
    List<Operand> labels = columns(thing, Property.Trait.LABEL);
    List<Operand> names = labels.isEmpty() ? columns(thing, Property.Trait.KEY) : labels;
    require(!names.isEmpty(), "a thing needs a name or a key to be shown");
    return names;
  }
}
