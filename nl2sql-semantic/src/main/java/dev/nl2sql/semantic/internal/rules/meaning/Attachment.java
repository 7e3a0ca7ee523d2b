package dev.nl2sql.semantic.internal.rules.meaning;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;

import dev.nl2sql.semantic.internal.rules.domain.Domain;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.domain.Value;
import dev.nl2sql.semantic.internal.rules.grammar.Clause;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.grammar.Sentence;
import dev.nl2sql.semantic.internal.rules.lattice.Edge;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Weighs how well each property and value fits the thing that the sentence says it of. */
final class Attachment {
  private final Sentence sentence;
  private final Layout layout;
  private final Domain domain;
  private final Set<Thing> named = new HashSet<>();

  Attachment(Sentence sentence, Layout layout, Domain domain) {
    this.sentence = sentence;
    this.layout = layout;
    this.domain = domain;
    sentence.clauses().forEach(clause -> named.addAll(clause.things()));
  }

  int cost() {
    int cost = 0;
    for (int i = 0; i < sentence.clauses().size(); i++) {
      List<Edge> edges =
          sentence.clauses().get(i).edges().stream().filter(edge -> !edge.is(Role.SOFT)).toList();
      boolean namesProperty = edges.stream().anyMatch(edge -> edge.meaning() instanceof Property);
      for (int e = 0; e < edges.size(); e++) {
        Edge edge = edges.get(e);
        if (edge.meaning() instanceof Property property) {
          cost +=
              e > 0 && edges.get(e - 1).meaning() instanceof Thing qualifier
                  ? qualified(edge, property, qualifier)
                  : unqualified(edge, property, layout.anchor(i));
        } else if (edge.meaning() instanceof Value value && !namesProperty) {
          cost += value(edge, value.property(), i);
        }
      }
    }
    return cost;
  }

  private int qualified(Edge edge, Property property, Thing qualifier) {
    if (property.owner().equals(qualifier)) {
      return 0;
    }
    require(
        !edge.is(Edge.Mark.LOCAL)
            && domain.reaches(qualifier, property.owner())
            && !hasNamesake(qualifier, property),
        "a qualifier owns its property");
    return 1;
  }

  private int unqualified(Edge edge, Property property, Optional<Thing> anchor) {
    require(
        anchor.isPresent() || !edge.is(Edge.Mark.LOCAL) || isImplied(property.owner()),
        "a vague name needs an owner");
    if (anchor.isEmpty() || anchor.get().equals(property.owner())) {
      return 0;
    }
    require(!edge.is(Edge.Mark.LOCAL), "a vague name is its anchor's");
    if (edge.meaning() instanceof Property) {
      require(
          !hasNamesake(anchor.get(), property),
          "a name is its anchor's, if that has such a property");
      if (edge.is(Edge.Mark.OWNED)) {
        return 0;
      }
    }
    return named.contains(property.owner()) ? 1 : 2;
  }

  private int value(Edge edge, Property property, int clause) {
    if (layout.touchesPrevious(clause)
        && sentence.clauses().get(clause - 1).phrase() instanceof Phrase.Mention mention
        && !sentence.chinese()) {
      require(
          property.owner().equals(mention.thing())
              || edge.from() > sentence.clauses().get(clause).edges().get(0).from(),
          "\"the city Kabul\" is a city");
      return property.identifies() ? 0 : 1;
    }
    Optional<Thing> anchor = layout.anchor(clause);
    if (anchor.isEmpty()) {
      return property.identifies() ? 0 : 1;
    }
    int noun = layout.modified(clause);
    if (noun >= 0
        && sentence.clauses().get(noun).isMention()
        && anchor.get().equals(property.owner())
        && !sentence.chinese()) {
      boolean several = sentence.clauses().get(noun).isPlural();
      require(!several || !property.identifies(), "a name does not describe several things");
      return several || property.identifies() ? 0 : 1;
    }
    Clause own = sentence.clauses().get(clause);
    boolean follows =
        own.gap().endsIn(Role.LINK)
            && own.phrase() instanceof Phrase.Filter
            && own.edges().stream().noneMatch(e -> e.is(Role.NAMED) || e.is(Role.NOT));
    require(
        !follows || !property.identifies() || !anchor.get().equals(property.owner()),
        "the cities in Luxembourg are not the city of that name");
    if (!named.contains(property.owner())) {
      // Customers "in Paris" are not those whose agent is, just because no customer is.
      require(
          !hasNamesake(anchor.get(), property),
          "a value is its anchor's, if that has such a property");
      require(
          domain.isDeclared()
              || property.is(Property.Trait.LABEL)
              || domain.reaches(anchor.get(), property.owner()),
          "a value describes its anchor");
    }
    return unqualified(edge, property, anchor);
  }

  /** Whether a value or a telling name in the sentence is this thing's. */
  private boolean isImplied(Thing thing) {
    return sentence.clauses().stream()
        .flatMap(clause -> clause.edges().stream())
        .filter(edge -> !edge.is(Edge.Mark.LOCAL))
        .map(edge -> edge.meaning() instanceof Value value ? value.property() : edge.meaning())
        .anyMatch(
            meaning -> meaning instanceof Property property && property.owner().equals(thing));
  }

  private boolean hasNamesake(Thing thing, Property property) {
    return !property.identifies()
        && domain.properties(thing).stream()
            .anyMatch(own -> own.name().english().endsWith(property.name().english()));
  }
}
