package dev.nl2sql.semantic.internal.view;

import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.semantic.internal.model.Attribute;
import dev.nl2sql.semantic.internal.model.Binding;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.DefaultFilter;
import dev.nl2sql.semantic.internal.model.Entity;
import dev.nl2sql.semantic.internal.model.Funnel;
import dev.nl2sql.semantic.internal.model.Joins;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Reach;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Summary;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.reading.FieldNames;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Cuts a dataset down to what one user may see. What is left means what it means for everyone. */
final class Narrowing {
  private final Dataset whole;
  private final SqlGuard guard;
  private final BoundKnowledge knowledge;
  private final List<Role> roles;
  private final Joins joins;

  Narrowing(Dataset whole, SqlGuard guard, BoundKnowledge knowledge) {
    this.whole = whole;
    this.guard = guard;
    this.knowledge = knowledge;
    this.roles =
        whole.roles().stream()
            .filter(role -> guard.catalog().table(role.table()).isPresent())
            .toList();
    this.joins = whole.joins().over(stored -> isPlain(stored.name()));
  }

  Optional<Dataset> visible() {
    List<Attribute> seen =
        whole.attributes().stream().flatMap(attribute -> attribute(attribute).stream()).toList();
    List<String> names = FieldNames.names(seen);
    List<Attribute> attributes =
        seen.stream()
            .map(
                each ->
                    each instanceof Entity entity && !names.contains(entity.shownAs())
                        ? new Entity(entity.label(), entity.binding(), "")
                        : each)
            .toList();
    Dataset bare =
        new Dataset(
            label(whole.label()),
            roles,
            joins,
            attributes,
            List.of(),
            List.of(),
            List.of(),
            List.of());
    List<Metric> metrics =
        whole.metrics().stream().flatMap(metric -> metric(metric, bare).stream()).toList();
    List<DefaultFilter> defaults =
        whole.defaultFilters().stream()
            .filter(
                filter -> roles.stream().anyMatch(role -> canTest(filter.condition(), role, bare)))
            .toList();
    List<Summary> summaries =
        whole.summaries().stream().flatMap(summary -> summary(summary, bare).stream()).toList();
    return attributes.isEmpty() && metrics.isEmpty()
        ? Optional.empty()
        : Optional.of(bare.with(metrics, defaults, summaries).withFunnels(funnels(metrics)));
  }

  /** A funnel that lacked a step would blame the next one for it. */
  private List<Funnel> funnels(List<Metric> metrics) {
    return whole.funnels().stream()
        .filter(funnel -> FieldNames.names(metrics).containsAll(funnel.steps()))
        .map(funnel -> new Funnel(label(funnel.label()), funnel.steps(), funnel.leadsTo()))
        .toList();
  }

  private Optional<Attribute> attribute(Attribute attribute) {
    Binding binding = attribute.binding();
    List<Term> sources =
        binding.sources().stream()
            .filter(source -> source.columns().stream().allMatch(this::isVisible))
            .toList();
    Map<Role, Binding.Lookup> lookups = new HashMap<>(binding.lookups());
    lookups
        .entrySet()
        .removeIf(
            entry ->
                !roles.contains(entry.getKey())
                    || !sources.contains(entry.getValue().source())
                    || joins.reach(entry.getKey(), entry.getValue().source().roles()).isEmpty());
    if (lookups.values().stream().noneMatch(lookup -> lookup.reach() == Reach.DIRECT)) {
      return Optional.empty();
    }
    Map<String, List<String>> values = new LinkedHashMap<>();
    binding.values().forEach((value, names) -> values.put(value, shown(names)));
    values.keySet().removeIf(value -> !mayShow(value));
    boolean masked = !attribute.columns().stream().allMatch(this::isPlain);
    boolean filtered =
        attribute.columns().stream().anyMatch(column -> guard.isFiltered(column.table()));
    Map<String, List<String>> kept = masked ? Map.of() : Collections.unmodifiableMap(values);
    return Optional.of(
        attribute.with(
            label(attribute.label()),
            new Binding(
                sources,
                Map.copyOf(lookups),
                binding.kind(),
                filtered ? Map.of() : kept,
                filtered ? kept : Map.of())));
  }

  private Optional<Metric> metric(Metric metric, Dataset bare) {
    List<Measure> measures = metric.measures();
    if (!measures.stream().allMatch(measure -> canCompute(measure, bare))) {
      return Optional.empty();
    }
    List<String> reachable =
        FieldNames.names(
            bare.attributes().stream()
                .filter(
                    attribute ->
                        measures.stream()
                            .allMatch(measure -> bare.reach(attribute, measure).isPresent()))
                .toList());
    return Optional.of(
        new Metric(
            label(metric.label()),
            metric.formula(),
            metric.groupableBy().stream().filter(reachable::contains).toList(),
            metric.filterableBy().stream().filter(reachable::contains).toList(),
            mayShow(metric.composition().definition())
                ? metric.composition()
                : metric.composition().withoutDefinition()));
  }

  /** Revenue without the default filter that it is defined by would be another number. */
  private boolean canCompute(Measure measure, Dataset bare) {
    Role home = measure.home();
    return roles.contains(home)
        && measure.columns().stream().allMatch(this::isVisible)
        && bare.reach(measure.argument(), home).isPresent()
        && measure.filters().stream().allMatch(filter -> canTest(filter, home, bare))
        && whole.defaultFilters().stream()
            .map(DefaultFilter::condition)
            .allMatch(
                condition -> !whole.appliesTo(condition, home) || canTest(condition, home, bare));
  }

  /**
   * Whether a condition picks the same rows for this user as for anyone: a mask would change that.
   */
  private boolean canTest(Term condition, Role home, Dataset bare) {
    return FieldNames.names(bare.attributes()).containsAll(condition.attributes())
        && bare.reach(condition, home).isPresent()
        && bare.stored(condition, home).columns().stream().allMatch(this::isPlain);
  }

  /** A summary was made from all rows and true values, so it serves only those who see them all. */
  private Optional<Summary> summary(Summary summary, Dataset bare) {
    TableName table = summary.role().table();
    if (guard.isFiltered(table)
        || whole.roles().stream().map(Role::table).anyMatch(guard::isFiltered)) {
      return Optional.empty();
    }
    Map<Measure, String> measures = new LinkedHashMap<>(summary.measures());
    measures
        .entrySet()
        .removeIf(
            entry ->
                !isPlain(new ColumnName(table, entry.getValue()))
                    || !canCompute(entry.getKey(), bare)
                    || !canTest(
                        Term.all(List.of(entry.getKey(), Term.all(summary.filters()))),
                        entry.getKey().home(),
                        bare));
    Map<String, String> attributes = new HashMap<>(summary.attributes());
    attributes
        .entrySet()
        .removeIf(
            entry ->
                !isPlain(new ColumnName(table, entry.getValue()))
                    || !measures.keySet().stream()
                        .allMatch(
                            measure ->
                                canTest(new Term.Use(entry.getKey()), measure.home(), bare)));
    return measures.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Summary(
                summary.role(),
                summary.cost(),
                summary.grain(),
                summary.retention(),
                summary.filters(),
                Map.copyOf(attributes),
                Collections.unmodifiableMap(measures)));
  }

  private Label label(Label label) {
    return new Label(
        label.name(),
        shown(label.aliases()),
        mayShow(label.description()) ? label.description() : "");
  }

  private List<String> shown(List<String> texts) {
    return texts.stream().filter(this::mayShow).toList();
  }

  private boolean mayShow(String text) {
    return knowledge.mayShow(text, roles.stream().map(Role::table).toList());
  }

  private boolean isVisible(ColumnName column) {
    return guard
        .catalog()
        .table(column.table())
        .flatMap(table -> table.column(column.column()))
        .filter(found -> found.name().equals(column.column()))
        .isPresent();
  }

  private boolean isPlain(ColumnName column) {
    return isVisible(column) && !guard.isMasked(column);
  }
}
