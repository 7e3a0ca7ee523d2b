package dev.nl2sql.semantic.internal.rules.meaning;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;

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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Plans a question that has a measure: what is grouped, what is shown and what is ranked. */
final class Summaries {
  private final Frame frame;
  private final Ranking ranking;
  private final List<Operand> all;
  private final boolean testsGroups;

  Summaries(Frame frame) {
    this.frame = frame;
    this.ranking = frame.ranking;
    this.all = frame.allMeasures();
    this.testsGroups = frame.conditions.stream().anyMatch(Condition::isOnMeasure);
  }

  Plan plan() {
    require(!frame.has(Phrase.Everything.class), "a summary has no details");
    if (testsGroups
        && frame.measures.size() == 1
        && frame.attributes.isEmpty()
        && !frame.hasGroups()
        && frame.head().isEmpty()) {
      return tally(frame.measures.get(0));
    }
    Optional<Thing> subject = subject();
    List<Operand> each = new ArrayList<>(frame.eachValue);
    List<Operand> eachShown = new ArrayList<>(frame.eachValue);
    for (Thing thing : frame.eachThing) {
      each.addAll(keys(thing));
      eachShown.addAll(frame.names(thing));
    }
    List<Operand> own = new ArrayList<>();
    subject
        .filter(thing -> frame.head().equals(subject) || frame.attributes.isEmpty())
        .ifPresent(thing -> own.addAll(frame.names(thing)));
    own.addAll(frame.attributes);
    frame.attributes.forEach(attribute -> checkAttribute(attribute, subject));

    List<Operand> groups = union(each, eachShown, subject.map(this::keys).orElse(List.of()), own);
    require(
        !groups.isEmpty() || (ranking.kind() == Kind.NONE && !testsGroups),
        "one figure cannot be ranked or sifted");
    groups.forEach(this::checkGroup);
    boolean nested = ranking.picks() && !each.isEmpty() && !union(each, eachShown).containsAll(own);
    require(
        nested || each.isEmpty() || ranking.kind() != Kind.MOST,
        "\"highest by region\" may be a maximum");
    Optional<Ordering> ordering = ordering(groups, nested ? union(each, eachShown) : List.of());
    // A declared metric is always shown, so that the asker sees what the order rests on.
    List<Operand> evidence =
        all.stream()
            .filter(
                m ->
                    m instanceof Operand.Declared
                        || (m.equals(ranking.key())
                            && (ranking.kind() == Kind.TOP || ranking.kind() == Kind.BY)))
            .toList();
    return new Plan(
        frame.domain,
        frame.things(),
        subject,
        union(eachShown, own, frame.measures, evidence),
        false,
        frame.conditions,
        groups,
        ordering,
        frame.comparison,
        false);
  }

  /** "How many customers have more than 3 orders". */
  private Plan tally(Operand counted) {
    require(ranking.kind() == Kind.NONE && frame.comparison.isEmpty(), "a tally is one number");
    frame.measures.clear();
    Optional<Thing> subject =
        frame.sentence.clauses().stream()
            .filter(Clause::showsMeasure)
            .flatMap(c -> c.things().stream())
            .findFirst()
            .filter(thing -> !(counted instanceof Operand.Aggregate));
    require(
        subject.isPresent()
            || (counted instanceof Operand.Aggregate a && a.function().equals("COUNT")),
        "only groups can be counted");
    List<Operand> groups =
        subject
            .map(this::keys)
            .orElseGet(() -> List.of(new Operand.Plain(counted.reads().orElseThrow())));
    groups.forEach(this::checkGroup);
    return new Plan(
        frame.domain,
        frame.things(),
        subject,
        groups,
        false,
        frame.conditions,
        groups,
        Optional.empty(),
        Optional.empty(),
        true);
  }

  /** The thing that each row of the result is about, besides those that "each" names. */
  private Optional<Thing> subject() {
    if (ranking.kind() == Kind.COMMON) {
      return Optional.empty();
    }
    boolean sifts = testsGroups || (ranking.key() != null && ranking.key().isMeasure());
    int next = frame.layout.head() + 1;
    List<Clause> clauses = frame.sentence.clauses();
    boolean listedWithMeasure =
        clauses.stream()
                .skip(next)
                .anyMatch(c -> c.showsMeasure() && c.gap().has(Role.AND, Role.OWN, Role.HAVE))
            && !(frame.sentence.chinese()
                && next < clauses.size()
                && frame.layout.touchesPrevious(next));
    Optional<Thing> head =
        frame
            .head()
            .filter(
                thing ->
                    sifts
                        || listedWithMeasure
                        || frame.layout.opening(frame.layout.head()).endsIn(Role.WHICH));
    Optional<Thing> described =
        frame.mentions.stream()
            .filter(
                i -> sifts && !frame.asksWhichValue() && !frame.layout.opening(i).endsIn(Role.HAVE))
            .findFirst()
            .flatMap(frame::mentionAt);
    return head.or(frame::identified)
        .or(() -> described)
        .filter(thing -> !frame.eachThing.contains(thing));
  }

  private List<Operand> keys(Thing thing) {
    List<Operand> keys = frame.columns(thing, Property.Trait.KEY);
    require(!keys.isEmpty(), "a thing needs a key to be grouped by");
    return keys;
  }

  private void checkAttribute(Operand attribute, Optional<Thing> subject) {
    boolean settled =
        frame.eachValue.contains(attribute)
            || Stream.concat(subject.stream(), frame.eachThing.stream())
                .anyMatch(thing -> frame.reaches(thing, attribute));
    if (!settled) {
      require(
          subject.isEmpty() && (!frame.hasGroups() || ranking.picks()),
          "an output has one value in each group");
      require(
          ranking.kind() == Kind.COMMON
              || attribute.reads().filter(p -> p.type() == Property.Type.NUMBER).isEmpty()
              || frame.measures.isEmpty(),
          "a quantity is no group");
      require(
          frame.measures.stream()
              .noneMatch(m -> m instanceof Operand.Aggregate a && a.function().startsWith("M")),
          "\"the maximum and its name\" picks a row");
    }
    boolean period = attribute instanceof Operand.Bucket;
    require(
        !period || !frame.sentence.chinese() || ranking.kind() != Kind.TOP,
        "前3个月 are the first three months");
    require(
        !period || ranking.kind() != Kind.NONE || testsGroups,
        "a unit of time is asked for only in a ranking");
  }

  private void checkGroup(Operand group) {
    for (Operand measure : frame.allMeasures()) {
      boolean ownRows = group.owners().equals(measure.owners());
      if (!(measure instanceof Operand.Declared) && ranking.kind() != Kind.COMMON) {
        require(
            !ownRows || group.reads().filter(Property::identifies).isEmpty(), "a group of one row");
        require(
            !(measure instanceof Operand.Aggregate a
                && a.function().equals("AVG")
                && group instanceof Operand.Bucket
                && asksPer()),
            "an average per month may be of monthly sums");
      }
      // A join loses those that have none, and they are the very ones that such a question is
      // after.
      require(ownRows || !wantsFew(measure), "groups with no rows would be missed");
    }
  }

  private boolean asksPer() {
    return frame.sentence.clauses().stream()
        .flatMap(c -> c.edges().stream())
        .anyMatch(e -> e.is(Role.EACH) || e.is(Role.PERIODIC));
  }

  private boolean wantsFew(Operand measure) {
    boolean counts =
        measure instanceof Operand.Count
            || (measure instanceof Operand.Aggregate a && a.function().equals("COUNT"));
    boolean fewest =
        counts && ranking.picks() && !ranking.descending() && measure.equals(ranking.key());
    return fewest
        || ((counts || (measure instanceof Operand.Declared d && d.figure().countable()))
            && frame.conditions.stream()
                .filter(c -> c.operands().contains(measure))
                .anyMatch(Summaries::admitsZero));
  }

  private static boolean admitsZero(Condition condition) {
    if (condition instanceof Condition.Compare compare) {
      return compare.sign().startsWith("<")
          || (compare.number().signum() == 0 && !compare.sign().equals(">"));
    }
    return !(condition instanceof Condition.Between between) || between.low().signum() <= 0;
  }

  private Optional<Ordering> ordering(List<Operand> groups, List<Operand> within) {
    Operand key = ranking.key();
    if (key == null) {
      return Optional.empty();
    }
    require(
        key.isMeasure() || (groups.contains(key) && !ranking.picks()),
        "groups are ranked by a measure");
    require(
        !ranking.picks()
            || ranking.limit() > 0
            || ranking.kind() == Kind.TOP
            || key instanceof Operand.Declared,
        "how many are wanted is open");
    return Optional.of(
        new Ordering(
            key, ranking.descending(), ranking.limit(), ranking.limit() > 0 ? within : List.of()));
  }

  @SafeVarargs
  private static List<Operand> union(List<Operand>... lists) {
    Set<Operand> union = new LinkedHashSet<>();
    for (List<Operand> list : lists) {
      union.addAll(list);
    }
    return List.copyOf(union);
  }
}
