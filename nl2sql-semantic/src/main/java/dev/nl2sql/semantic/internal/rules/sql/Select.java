package dev.nl2sql.semantic.internal.rules.sql;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;

import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.plan.Condition;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The clauses of one SELECT for a plan. */
final class Select {
  private final Plan plan;
  private final Source source;
  private final Expressions sql;
  private final Headings headings;

  Select(Plan plan, Source source) {
    this.plan = plan;
    this.source = source;
    this.sql = new Expressions(source);
    this.headings = new Headings(plan);
  }

  Expressions expressions() {
    return sql;
  }

  /** An operand's heading, as SQL. */
  String heading(Operand operand) {
    return Sql.name(headings.of(operand));
  }

  /** The heading of something that is computed from an operand. */
  String heading(String prefix, Operand operand, String suffix) {
    return Sql.name(prefix + headings.of(operand) + suffix);
  }

  String item(Operand operand) {
    String expression = sql.of(operand);
    String heading = heading(operand);
    return expression.equals(heading) || expression.endsWith("." + heading)
        ? expression
        : expression + " AS " + heading;
  }

  List<Operand> groups() {
    if (!plan.measures().isEmpty() || plan.distinct() || !source.repeatsSubject()) {
      return plan.groups().stream().filter(source::groupsBy).toList();
    }
    Thing subject = plan.subject().orElseThrow();
    List<Operand> key =
        plan.domain().properties(subject, Property.Trait.KEY).stream()
            .<Operand>map(Operand.Plain::new)
            .toList();
    List<Operand> order =
        plan.ordering().stream()
            .flatMap(o -> Stream.concat(Stream.of(o.key()), o.within().stream()))
            .toList();
    if (!order.stream()
        .allMatch(operand -> plan.domain().reaches(subject, operand.owners().get(0)))) {
      return List.of();
    }
    require(!key.isEmpty(), "a thing needs a key to be listed once");
    return Stream.of(key, plan.shown(), order).flatMap(List::stream).distinct().toList();
  }

  /** The query up to its ORDER BY, with some more conditions on its rows. */
  String body(List<String> items, List<String> more) {
    Predicate<Condition> onAbsent =
        c ->
            c.operands().stream()
                .anyMatch(o -> plan.absent().filter(o.owners()::contains).isPresent());
    List<Condition> conditions =
        plan.conditions().stream().filter(c -> !(c instanceof Condition.Without)).toList();
    List<String> where =
        new ArrayList<>(spelled(conditions, onAbsent.negate().and(c -> !c.isOnMeasure())));
    where.addAll(more);
    plan.absent()
        .ifPresent(
            thing -> {
              require(
                  conditions.stream()
                      .filter(onAbsent)
                      .noneMatch(c -> c.isOnMeasure() || c.operands().size() > 1),
                  "a plain condition on what is absent");
              where.add(source.none(thing, spelled(conditions, onAbsent)));
            });
    return "SELECT "
        + (plan.distinct() ? "DISTINCT " : "")
        + String.join(", ", items)
        + "\nFROM "
        + source.from()
        + clause("WHERE", " AND ", where)
        + clause("GROUP BY", ", ", groups().stream().map(sql::of).toList())
        + clause("HAVING", " AND ", spelled(conditions, Condition::isOnMeasure));
  }

  private List<String> spelled(List<Condition> conditions, Predicate<Condition> test) {
    return conditions.stream().filter(test).map(sql::of).toList();
  }

  static String clause(String keyword, String separator, List<String> parts) {
    return parts.isEmpty() ? "" : "\n" + keyword + " " + String.join(separator, parts);
  }
}
