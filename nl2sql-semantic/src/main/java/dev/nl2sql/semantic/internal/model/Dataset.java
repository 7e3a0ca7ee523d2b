package dev.nl2sql.semantic.internal.model;

import dev.nl2sql.sql.TableName;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tables that are queried as one, by business names.
 *
 * @param attributes the entities, time dimensions, dimensions and tags, each kind in file order
 */
public record Dataset(
    Label label,
    List<Role> roles,
    Joins joins,
    List<Attribute> attributes,
    List<Metric> metrics,
    List<DefaultFilter> defaultFilters,
    List<Summary> summaries,
    List<Funnel> funnels) {

  /** The name that a FROM clause uses. */
  public String name() {
    return label.name();
  }

  /** Its tables and those of its summaries. */
  public List<TableName> tables() {
    return Stream.concat(roles.stream(), summaries.stream().map(Summary::role))
        .map(Role::table)
        .distinct()
        .toList();
  }

  /** The attributes, then the metrics. */
  public List<Field> fields() {
    return Stream.<Field>concat(attributes.stream(), metrics.stream()).toList();
  }

  /** The fields of one kind. */
  public <T extends Field> List<T> fields(Class<T> kind) {
    return fields().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** The field with this name, or else all those that have it as an alias. */
  public List<Field> find(String written) {
    return Label.find(fields(), Field::label, written);
  }

  /** The attribute with exactly this name, which must exist. */
  public Attribute attribute(String name) {
    return attributes.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
  }

  /** The date that "last month" is about: the first one that the metric makes sense by. */
  public Optional<TimeDimension> timeOf(Metric metric) {
    return fields(TimeDimension.class).stream()
        .filter(time -> metric.filterableBy().contains(time.name()))
        .findFirst();
  }

  /** Whether each row of a table has one value for everything in a condition. */
  public boolean appliesTo(Term condition, Role table) {
    return reach(condition, table).equals(Optional.of(Reach.DIRECT));
  }

  /** How far from a table the values in a term are, if all can be reached. */
  public Optional<Reach> reach(Term term, Role table) {
    return term.attributes().stream()
            .allMatch(name -> attribute(name).binding().from(table).isPresent())
        ? joins.reach(table, stored(term, table).roles())
        : Optional.empty();
  }

  /** How far an attribute is from an aggregate's rows, if they can still count once each. */
  public Optional<Reach> reach(Attribute attribute, Measure measure) {
    return attribute
        .binding()
        .from(measure.home())
        .map(Binding.Lookup::reach)
        .filter(
            reach ->
                reach == Reach.DIRECT
                    || measure.ignoresRepeats()
                    || !joins.key(measure.home()).isEmpty());
  }

  /** Whether an aggregate makes sense by an attribute when nothing is declared about it. */
  public boolean groups(Measure measure, Attribute attribute) {
    // An order counts under each category on it, but its whole shipping fee belongs to none.
    Reach farthest = measure.function().equals("SUM") ? Reach.DIRECT : Reach.FAN_OUT;
    return reach(attribute, measure).filter(reach -> reach.compareTo(farthest) <= 0).isPresent();
  }

  /** Whether an attribute may narrow an aggregate when nothing is declared about it. */
  public boolean filters(Measure measure, Attribute attribute) {
    return reach(attribute, measure).filter(reach -> reach != Reach.CHASM).isPresent();
  }

  /** Returns a term in the columns that a table's rows get its values from, which must exist. */
  public Term stored(Term term, Role table) {
    return term.withSources(name -> attribute(name).binding().from(table).orElseThrow().source());
  }

  /** The nearest table whose rows each have one value of a term. */
  public Optional<Role> homeOf(Term term) {
    return roles.stream()
        .filter(role -> appliesTo(term, role))
        .min(Comparator.comparing(role -> joins.steps(role, stored(term, role).roles()).size()));
  }

  /** The table whose rows an aggregate of a term counts, unless a CASE would repeat its values. */
  public Optional<Role> homeOfValues(Term argument) {
    List<Term> tests = argument.tests();
    Term values =
        argument.replace(
            term -> tests.contains(term) ? Optional.of(Measure.ROWS) : Optional.empty());
    boolean constant = values.roles().isEmpty() && values.attributes().isEmpty();
    return homeOf(constant ? argument : values).filter(home -> appliesTo(argument, home));
  }

  /** Returns it with other metrics, default filters and summaries. */
  public Dataset with(
      List<Metric> metrics, List<DefaultFilter> defaultFilters, List<Summary> summaries) {
    return new Dataset(
        label, roles, joins, attributes, metrics, defaultFilters, summaries, funnels);
  }

  /** Returns it with other funnels. */
  public Dataset withFunnels(List<Funnel> funnels) {
    return new Dataset(
        label, roles, joins, attributes, metrics, defaultFilters, summaries, funnels);
  }
}
