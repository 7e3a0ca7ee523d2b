package dev.nl2sql.semantic.internal.rules.meaning;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;

import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import dev.nl2sql.semantic.internal.rules.words.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The last checks of a plan: that it uses every thing named, and that each condition has one
 * meaning.
 */
final class Soundness {
  private final Frame frame;
  private final Plan plan;

  /** The things whose rows are listed or measured. */
  private final List<Thing> rows;

  Soundness(Frame frame, Plan plan) {
    this.frame = frame;
    this.plan = plan;
    this.rows =
        plan.measures().isEmpty()
            ? plan.subject().map(List::of).orElseGet(() -> plan.shown().get(0).owners())
            : plan.measures().stream()
                .flatMap(measure -> measure.owners().stream())
                .distinct()
                .toList();
  }

  void check() {
    frame.mentions.forEach(this::checkMention);
    plan.conditions().forEach(this::checkCondition);
    List<Operand> chosen =
        plan.conditions().stream()
            .filter(
                c ->
                    (c instanceof Condition.OneOf && !c.isNegative())
                        || c instanceof Condition.During)
            .flatMap(c -> c.operands().stream())
            .toList();
    require(Set.copyOf(chosen).size() == chosen.size(), "two choices for one property");
    require(
        plan.conditions().stream().filter(Condition.Without.class::isInstance).count() <= 1,
        "one absence at most");
    require(
        frame.mentions.stream().map(frame::mentionAt).distinct().count() == frame.mentions.size()
            || plan.conditions().size() <= 1,
        "a thing in two roles");
  }

  /** A thing that nothing is said of would be dropped without a trace. */
  private void checkMention(int clause) {
    Thing thing = frame.mentionAt(clause).orElseThrow();
    boolean owns =
        plan.subject().equals(Optional.of(thing))
            || plan.operands().stream().anyMatch(o -> o.owners().contains(thing));
    boolean leadsTo =
        plan.operands().stream()
            .anyMatch(
                o -> frame.reaches(thing, o) && (!plan.domain().isDeclared() || !o.isMeasure()));
    boolean mustExist =
        !plan.domain().isDeclared() && frame.layout.opening(clause).endsIn(Role.HAVE, Role.BE);
    boolean onTheWay = rows.stream().allMatch(row -> plan.domain().reaches(row, thing));
    require(
        owns || mustExist || (leadsTo && (onTheWay || !plan.domain().isDeclared())),
        "a thing that plays no part");
    require(
        !plan.domain().isDeclared()
            || !plan.hasFigure()
            || onTheWay
            || plan.subject().equals(Optional.of(thing))
            || !plan.conditions().isEmpty(),
        "a metric of another thing");
  }

  private void checkCondition(Condition condition) {
    boolean single =
        condition.operands().stream()
            .allMatch(o -> o.isMeasure() || rows.stream().allMatch(row -> frame.reaches(row, o)));
    require(
        single || !(condition.isNegative() || condition instanceof Condition.Missing),
        "\"not\" over many rows may mean none or some");
    require(
        single
            || !(condition instanceof Condition.OneOf oneOf && oneOf.listed())
            || plan.groups().containsAll(condition.operands()),
        "\"and\" over many rows may mean both");
    if (condition instanceof Condition.BeyondAverage beyond) {
      require(
          plan.conditions().size() == 1
              && plan.groups().isEmpty()
              && rows.equals(List.of(beyond.property().owner())),
          "whose average is meant is open");
    }
    for (Operand operand : condition.operands()) {
      Optional<Property> additive =
          operand.reads().filter(p -> !operand.isMeasure() && p.is(Property.Trait.ADDITIVE));
      require(
          additive.isEmpty()
              || plan.things().contains(additive.get().owner())
              || plan.subject().filter(s -> frame.reaches(s, operand)).isPresent(),
          "a bound on a quantity may be on its sum");
    }
    if (condition instanceof Condition.Either) {
      require(
          condition.operands().stream().allMatch(Operand::isMeasure) || !condition.isOnMeasure(),
          "\"or\" between rows and groups");
    }
  }
}
