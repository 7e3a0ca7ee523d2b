package dev.nl2sql.semantic.internal.rules.meaning;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;

import dev.nl2sql.semantic.internal.rules.plan.Comparison;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import java.util.Optional;

/** Adds each group's share to a summary, where there is no doubt about what the whole is. */
final class Shares {
  private Shares() {}

  static Plan of(Frame frame, Plan plan) {
    require(
        plan.measures().size() == 1
            && plan.shown().size() == 2
            && plan.shown().containsAll(plan.measures()),
        "a share is of one measure, by one thing");
    require(
        plan.ordering().isEmpty() && plan.comparison().isEmpty(),
        "a ranking or a comparison has no one whole");
    require(
        plan.conditions().stream().allMatch(Condition.During.class::isInstance),
        "a condition may choose the part or the whole");
    Operand measure = plan.measures().get(0);
    require(isSum(measure), "only sums add up to a whole");
    require(
        measure.owners().stream()
            .allMatch(row -> plan.groups().stream().allMatch(group -> frame.reaches(row, group))),
        "a row in several groups would count twice");
    return new Plan(
        plan.domain(),
        plan.things(),
        plan.subject(),
        plan.shown(),
        plan.distinct(),
        plan.conditions(),
        plan.groups(),
        Optional.empty(),
        Optional.of(new Comparison.Shares()),
        false);
  }

  private static boolean isSum(Operand measure) {
    return measure instanceof Operand.Count
        || (measure instanceof Operand.Aggregate aggregate && aggregate.function().equals("SUM"))
        || (measure instanceof Operand.Declared declared && declared.figure().addsUp());
  }
}
