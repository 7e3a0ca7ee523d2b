package dev.nl2sql.semantic.internal.rules.meaning;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;

import dev.nl2sql.semantic.internal.rules.domain.Figure;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.grammar.Clause;
import dev.nl2sql.semantic.internal.rules.grammar.Gap;
import dev.nl2sql.semantic.internal.rules.grammar.Phrase;
import dev.nl2sql.semantic.internal.rules.grammar.Sentence;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Rejects the parses in which a phrase stands where no speaker would put it. */
final class WordOrder {
  private static final int MAX_BARE_LIMIT = 1_000;

  private final Sentence sentence;
  private final List<Clause> clauses;
  private final Layout layout;

  WordOrder(Sentence sentence, Layout layout) {
    this.sentence = sentence;
    this.clauses = sentence.clauses();
    this.layout = layout;
  }

  void check() {
    require(
        !sentence.tail().has(Role.AND, Role.OWN),
        "a sentence does not end in the middle of a list");
    require(
        !clauses.get(0).gap().has(Role.OWN, Role.EARLIER), "a pronoun needs something to point to");
    require(
        !sentence.has(Role.TRADE)
            || clauses.stream()
                .flatMap(c -> c.edges().stream())
                .anyMatch(e -> e.meaning() instanceof Figure),
        "only a metric says what selling or earning means");
    for (int i = 0; i < clauses.size(); i++) {
      Clause clause = clauses.get(i);
      Phrase phrase = clause.phrase();
      require(
          i == 0 || !clause.gap().has(Role.CONTINUE, Role.INSTEAD),
          "\"only\" changes what follows it");
      if (clause.showsAttribute()) {
        checkAttribute(i);
      } else if (clause.showsMeasure()) {
        checkMeasure(i);
      } else if (clause.isMention()) {
        boolean topByMetric =
            i > 1
                && clauses.get(i - 2).phrase() instanceof Phrase.Top
                && layout.touchesPrevious(i - 1)
                && clauses.get(i - 1).edges().stream()
                    .allMatch(edge -> edge.meaning() instanceof Figure);
        require(
            topByMetric || !(layout.touchesPrevious(i) && layout.isNoun(i - 1)),
            "two nouns in a row are a name that is not known");
      } else if (phrase instanceof Phrase.Filter) {
        checkFilter(i);
      } else if (phrase instanceof Phrase.Limit limit) {
        require(
            limit.limit() <= MAX_BARE_LIMIT && (layout.modified(i) >= 0),
            "a number of rows stands before its noun");
      } else if (phrase instanceof Phrase.Most most && most.form() == Phrase.Most.Form.LEADING) {
        Gap opening = layout.opening(i);
        boolean ofNoun =
            i > 0
                && (opening.endsIn(Role.HAVE, Role.TRADE)
                    || (opening.endsIn(Role.LINK) && !opening.has(Role.COMMA)));
        require(ofNoun || layout.modified(i) >= 0, "\"the highest price\" alone asks for a price");
      }
    }
  }

  private void checkAttribute(int i) {
    Gap opening = layout.opening(i);
    boolean asked = opening.endsIn(Role.WHICH);
    boolean listed = opening.has(Role.AND, Role.COMMA, Role.STOP, Role.COMMAND, Role.OWN);
    if (i > 0 && clauses.get(i - 1).phrase() instanceof Phrase.Output) {
      require(listed || asked, "outputs are separated");
      require(
          !clauses.get(i - 1).showsMeasure() || isGroupKey(i),
          "in \"average age and height\", both may be averaged");
    }
    if (layout.touchesPrevious(i) && clauses.get(i - 1).isMention()) {
      require(
          clauses.get(i).gap().has(Role.SOFT),
          "a thing directly before a property is part of its name");
    }
    if (layout.touchesPrevious(i) && clauses.get(i - 1).phrase() instanceof Phrase.Filter filter) {
      require(
          !filter
              .condition()
              .operands()
              .equals(((Phrase.Output) clauses.get(i).phrase()).operands()),
          "a property after its value names it");
    }
    if (!sentence.chinese()) {
      boolean first = IntStream.range(0, i).noneMatch(layout::isNoun);
      boolean possessed = i > 0 && layout.isPossessor(i - 1);
      require(
          asked
              || possessed
              || ((first || listed) && !opening.endsIn(Role.LINK, Role.HAVE))
              || opening.endsIn(Role.OWN),
          "a property after a preposition is not asked for");
      require(
          i == 0
              || !(clauses.get(i - 1).phrase() instanceof Phrase.Filter)
              || !clauses.get(i).gap().endsIn(Role.AND),
          "what follows a condition and \"and\" is a condition");
    }
    if (i + 1 < clauses.size()
        && clauses.get(i + 1).phrase() instanceof Phrase.Filter filter
        && filter.condition() instanceof Condition.OneOf) {
      Gap gap = clauses.get(i + 1).gap();
      boolean bare =
          clauses.get(i + 1).edges().stream()
              .noneMatch(edge -> edge.meaning() instanceof Property || edge.is(Role.DURING));
      require(
          asked || !bare || !(gap.isSoft() || gap.roles().equals(Set.of(Role.BE))),
          "a value after a property is that property's");
    }
  }

  private boolean isGroupKey(int i) {
    return sentence.phrases(Phrase.Group.class).stream()
        .flatMap(group -> group.keys().stream())
        .anyMatch(
            key ->
                key.equals(clauses.get(i).phrase())
                    || (key instanceof Phrase.Mention each
                        && ((Phrase.Output) clauses.get(i).phrase())
                            .operands().stream()
                                .allMatch(
                                    o ->
                                        o.owners().contains(each.thing())
                                            && o.reads()
                                                .filter(Property::identifies)
                                                .isPresent())));
  }

  private void checkMeasure(int i) {
    Clause clause = clauses.get(i);
    boolean extreme =
        ((Phrase.Output) clause.phrase())
            .operands().stream()
                .anyMatch(o -> o instanceof Operand.Aggregate a && a.function().startsWith("M"));
    boolean picksOne =
        clause.gap().endsIn(Role.HAVE)
            || (i > 0 && clause.gap().endsIn(Role.LINK))
            || (layout.head() >= 0 && layout.opening(layout.head()).endsIn(Role.WHICH));
    require(
        !extreme || !(picksOne || !sentence.phrases(Phrase.Top.class).isEmpty()),
        "\"with the highest price\" picks a row");
    if (i > 0 && clauses.get(i - 1).phrase() instanceof Phrase.Output) {
      boolean ranked =
          clauses.get(i - 1).showsAttribute() && !sentence.phrases(Phrase.Top.class).isEmpty();
      require(
          ranked || clause.gap().has(Role.AND, Role.COMMA, Role.STOP, Role.OWN, Role.HAVE),
          "outputs are separated");
    }
    if (i > 0 && clauses.subList(0, i).stream().anyMatch(Clause::showsMeasure)) {
      require(
          clause.modifiers().isEmpty() && !(clauses.get(i - 1).phrase() instanceof Phrase.Filter),
          "a condition between two measures may be one's alone");
    }
    require(
        clause.modifiers().isEmpty() || clauses.stream().filter(Clause::showsMeasure).count() == 1,
        "a modifier is its own measure's alone");
  }

  private void checkFilter(int i) {
    Clause clause = clauses.get(i);
    boolean afterFilter = i > 0 && clauses.get(i - 1).phrase() instanceof Phrase.Filter;
    require(
        i == 0 || afterFilter || !clause.gap().endsIn(Role.AND),
        "\"and\" joins a condition to a condition");
    if (afterFilter && clause.gap().has(Role.AND, Role.COMMA)) {
      require(
          !isDisjunction(clause) && !isDisjunction(clauses.get(i - 1)),
          "\"and\" beside \"or\" has two meanings");
    }
  }

  private static boolean isDisjunction(Clause clause) {
    return clause.phrase() instanceof Phrase.Filter filter
        && filter.condition() instanceof Condition.Either;
  }
}
