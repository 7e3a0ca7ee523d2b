package dev.nl2sql.semantic.internal.rules.sql;

import static dev.nl2sql.semantic.internal.rules.plan.Unreadable.require;

import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Reach;
import dev.nl2sql.semantic.internal.model.Sql;
import dev.nl2sql.semantic.internal.model.TimeDimension;
import dev.nl2sql.semantic.internal.rules.domain.DatasetDomain;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Thing;
import dev.nl2sql.semantic.internal.rules.plan.Operand;
import dev.nl2sql.semantic.internal.rules.plan.Plan;
import dev.nl2sql.semantic.internal.rules.plan.Unreadable;
import java.util.List;

/** Names a dataset and its fields; the joins are the compiler's to choose. */
final class DatasetSource implements Source {
  private final DatasetDomain domain;
  private final Plan plan;

  DatasetSource(DatasetDomain domain, Plan plan) {
    this.domain = domain;
    this.plan = plan;
    for (Operand operand : plan.operands()) {
      if (operand instanceof Operand.Declared declared) {
        check(domain.metric(declared.figure()));
      } else if (operand instanceof Operand.Bucket bucket) {
        require(
            domain.dataset().attribute(bucket.reads().orElseThrow().id())
                    instanceof TimeDimension time
                && time.grains().contains(bucket.grain()),
            "a declared grain");
      } else if (operand.isMeasure()) {
        checkReach(operand.owners().get(0));
      }
    }
    if (plan.measures().isEmpty()) {
      checkReach(plan.subject().orElseGet(() -> plan.shown().get(0).owners().get(0)));
      require(
          plan.ordering().map(ordering -> plan.shown().contains(ordering.key())).orElse(true),
          "a list is sorted by what it shows");
    }
  }

  private void check(Metric metric) {
    require(
        plan.properties().stream()
            .allMatch(p -> metric.filterableBy().contains(p.id()) || isHiddenKey(p)),
        "the metric can be narrowed so");
    require(
        plan.groups().stream()
            .filter(plan.shown()::contains)
            .allMatch(group -> makesSense(metric, group)),
        "the metric makes sense by it");
  }

  private boolean isHiddenKey(Property property) {
    Operand plain = new Operand.Plain(property);
    return plan.groups().contains(plain) && !plan.shown().contains(plain);
  }

  private static boolean makesSense(Metric metric, Operand group) {
    return metric.groupableBy().contains(group.reads().orElseThrow().id());
  }

  private void checkReach(Thing from) {
    require(
        plan.properties().stream()
            .allMatch(p -> domain.reach(from, p).filter(reach -> reach != Reach.CHASM).isPresent()),
        "the rows lead to every attribute");
  }

  @Override
  public String from() {
    return Sql.name(domain.name());
  }

  @Override
  public String column(Property property) {
    return Sql.name(property.id());
  }

  @Override
  public String measure(Operand measure) {
    if (measure instanceof Operand.Declared declared) {
      return Sql.name(declared.figure().id());
    }
    List<Property> key = domain.properties(measure.owners().get(0), Property.Trait.KEY);
    require(key.size() == 1, "only an entity can be counted");
    return "COUNT(DISTINCT " + column(key.get(0)) + ")";
  }

  @Override
  public boolean repeatsSubject() {
    return false;
  }

  @Override
  public boolean groupsBy(Operand group) {
    return plan.measures().stream()
        .allMatch(
            m ->
                !(m instanceof Operand.Declared d) || makesSense(domain.metric(d.figure()), group));
  }

  @Override
  public String average(Property property) {
    throw new Unreadable("a dataset's rows are not compared with their average");
  }

  @Override
  public String none(Thing thing, List<String> conditions) {
    throw new Unreadable("a dataset has no rows for what is absent");
  }
}
