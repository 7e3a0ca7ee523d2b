package dev.nl2sql.semantic.internal.rules.domain;

import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.semantic.internal.model.Attribute;
import dev.nl2sql.semantic.internal.model.Binding;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Entity;
import dev.nl2sql.semantic.internal.model.Measure;
import dev.nl2sql.semantic.internal.model.Metric;
import dev.nl2sql.semantic.internal.model.Reach;
import dev.nl2sql.semantic.internal.model.Role;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.model.TimeDimension;
import dev.nl2sql.semantic.internal.rules.domain.Property.Trait;
import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.semantic.internal.rules.words.Naming.Sort;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A declared dataset, in the terms of the grammar. Immutable. */
public final class DatasetDomain implements Domain {
  private final Dataset dataset;
  private final UserView view;
  private final Aliases aliases;
  private final Naming naming;
  private final Map<Thing, Role> roles = new LinkedHashMap<>();
  private final Map<Role, Thing> tables = new HashMap<>();
  private final Map<String, Thing> entities = new HashMap<>();
  private final Map<Thing, Figure> counters = new HashMap<>();
  private final List<Property> properties = new ArrayList<>();
  private final List<Figure> figures = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();

  /** Reads a dataset that is already narrowed to the view. */
  public DatasetDomain(Dataset dataset, UserView view, Aliases aliases, Naming naming) {
    this.dataset = dataset;
    this.view = view;
    this.aliases = aliases;
    this.naming = naming;
    dataset.fields(Entity.class).forEach(this::addEntity);
    dataset.roles().forEach(this::addTable);
    dataset.attributes().forEach(this::addAttribute);
    dataset.metrics().forEach(this::addMetric);
  }

  private void addEntity(Entity entity) {
    List<String> spellings = aliases.of(entity.label());
    Thing thing = new Thing(name(), entity.name(), Name.of(spellings));
    Role role = roleOf(entity);
    entities.put(entity.name(), thing);
    roles.put(thing, role);
    name(thing, spellings);
    List<String> key =
        view.catalog()
            .table(role.table())
            .map(table -> References.keyOf(table, naming))
            .orElse(List.of());
    if (columnOf(entity).filter(column -> key.equals(List.of(column.column()))).isPresent()) {
      tables.putIfAbsent(role, thing);
    }
  }

  private void addTable(Role role) {
    List<String> spellings = new ArrayList<>(List.of(role.name()));
    if (dataset.roles().stream().filter(other -> other.table().equals(role.table())).count() == 1) {
      view.catalog().table(role.table()).ifPresent(table -> spellings.addAll(aliases.of(table)));
    }
    Thing thing =
        tables.computeIfAbsent(
            role, r -> new Thing(name(), "table " + r.name(), Name.of(spellings)));
    roles.put(thing, role);
    spellings.removeIf(spelling -> named(naming.keyOfName(spelling)).isPresent());
    name(thing, spellings);
  }

  private void addAttribute(Attribute attribute) {
    Optional<Thing> identified = Optional.ofNullable(entities.get(attribute.name()));
    Optional<Thing> labelled =
        dataset.fields(Entity.class).stream()
            .filter(entity -> entity.shownAs().equals(attribute.name()))
            .findFirst()
            .map(entity -> entities.get(entity.name()));
    Thing owner = identified.or(() -> labelled).orElseGet(() -> thingOf(roleOf(attribute)));
    ColumnSense sense =
        new ColumnSense(naming, attribute.name(), naming.stems(owner.name().english()));
    Column.Kind kind = attribute.binding().kind();
    Property.Type guessed = sense.type(kind, identified.isPresent());
    Property.Type type =
        attribute instanceof TimeDimension
            ? Property.Type.DATE
            : guessed == Property.Type.DATE ? Property.Type.OTHER : guessed;
    Set<Trait> traits = sense.traits(kind, type);
    traits.remove(Trait.ADDITIVE);
    identified.ifPresent(thing -> traits.addAll(Set.of(Trait.KEY, Trait.ID)));
    labelled.ifPresent(thing -> traits.add(Trait.LABEL));
    if (attribute.columns().stream()
        .anyMatch(
            c ->
                view.isMasked(c)
                    || view.knowledge().column(c).filter(ColumnNotes::isSensitive).isPresent())) {
      traits.add(Trait.PRIVATE);
    }
    List<String> spellings = aliases.of(attribute.label());
    Property property =
        new Property(
            owner, attribute.name(), Name.of(spellings), type, traits, columnOf(attribute));
    properties.add(property);
    if (identified.isPresent()) {
      naming.all(Sort.KEY).forEach(word -> entries.add(new Entry(word, property, 0, true)));
      return;
    }
    name(property, spellings);
    entries.addAll(sense.entries(property));
    if (labelled.isPresent()) {
      naming.all(Sort.ASKS_LABEL).forEach(word -> entries.add(new Entry(word, property, 1, true)));
    }
  }

  private void addMetric(Metric metric) {
    List<String> spellings = aliases.of(metric.label());
    Optional<Measure> measure = metric.measure();
    boolean counts = measure.filter(Measure::counts).isPresent();
    List<Thing> homes =
        metric.measures().stream().map(each -> thingOf(each.home())).distinct().toList();
    Figure figure =
        new Figure(
            name(),
            metric.name(),
            Name.of(spellings),
            homes,
            counts || measure.filter(this::sumsWholeNumbers).isPresent(),
            measure.map(Measure::function).orElse(""),
            measure
                .filter(m -> !m.distinct() && (m.counts() || m.function().equals("SUM")))
                .isPresent());
    figures.add(figure);
    for (String spelling : spellings) {
      String key = naming.keyOfName(spelling);
      Optional<Thing> counted =
          counts ? named(key.replaceFirst("^numberof|count$|数量?$", "")) : Optional.empty();
      counted.ifPresent(thing -> counters.putIfAbsent(thing, figure));
      // "Orders" may be listed as well as counted, so the word stays the thing's.
      if (counted.isEmpty() || named(key).isEmpty()) {
        entries.add(new Entry(key, figure, 0, false));
      }
    }
  }

  private boolean sumsWholeNumbers(Measure measure) {
    return measure.function().equals("SUM")
        && measure.argument().columns().stream()
            .allMatch(
                name ->
                    view.catalog()
                        .table(name.table())
                        .flatMap(table -> table.column(name.column()))
                        .filter(column -> column.kind() == Column.Kind.INTEGER)
                        .isPresent());
  }

  private void name(Referent referent, List<String> spellings) {
    spellings.forEach(
        spelling -> entries.add(new Entry(naming.keyOfName(spelling), referent, 0, false)));
  }

  private Optional<Thing> named(String key) {
    return entries.stream()
        .filter(entry -> entry.key().equals(key) && entry.referent() instanceof Thing)
        .map(entry -> (Thing) entry.referent())
        .findFirst();
  }

  private Role roleOf(Attribute attribute) {
    return attribute.binding().sources().stream()
        .flatMap(source -> source.roles().stream())
        .findFirst()
        .orElse(dataset.roles().get(0));
  }

  private Thing thingOf(Role role) {
    return tables.getOrDefault(
        role, new Thing(name(), "table " + role.name(), Name.of(List.of(role.name()))));
  }

  private static Optional<ColumnName> columnOf(Attribute attribute) {
    return attribute.binding().sources().get(0) instanceof Term.Stored stored
        ? Optional.of(stored.name())
        : Optional.empty();
  }

  /** The dataset as it was declared. */
  public Dataset dataset() {
    return dataset;
  }

  /** The declaration of a figure. */
  public Metric metric(Figure figure) {
    return dataset.metrics().get(figures.indexOf(figure));
  }

  /** How the rows of a thing get to a property's values, if they can. */
  public Optional<Reach> reach(Thing from, Property to) {
    return Optional.ofNullable(roles.get(from))
        .flatMap(dataset.attribute(to.id()).binding()::from)
        .map(Binding.Lookup::reach);
  }

  @Override
  public String name() {
    return dataset.name();
  }

  @Override
  public List<Entry> entries() {
    return Collections.unmodifiableList(entries);
  }

  @Override
  public List<Property> properties() {
    return Collections.unmodifiableList(properties);
  }

  @Override
  public List<Figure> figures() {
    return Collections.unmodifiableList(figures);
  }

  @Override
  public boolean reaches(Thing from, Thing to) {
    Role start = roles.get(from);
    Role end = roles.get(to);
    // An entity that is only a column of a table has many of that table's rows.
    return from.equals(to)
        || (start != null
            && end != null
            && from.equals(tables.get(start))
            && dataset.joins().reach(start, List.of(end)).equals(Optional.of(Reach.DIRECT)));
  }

  @Override
  public Optional<Figure> counter(Thing thing) {
    return Optional.ofNullable(counters.get(thing));
  }

  @Override
  public List<Property> datesOf(Referent subject) {
    return subject instanceof Figure figure
        ? dataset.timeOf(metric(figure)).stream()
            .flatMap(time -> properties.stream().filter(p -> p.id().equals(time.name())))
            .toList()
        : List.of();
  }
}
