package dev.nl2sql.semantic.internal.rules.domain;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.semantic.internal.rules.domain.Property.Trait;
import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.semantic.internal.rules.words.Naming.Sort;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The modest model that follows from tables, keys and names alone. Immutable. */
public final class CatalogDomain implements Domain {
  private final Naming naming;
  private final References references;
  private final Map<Thing, Table> tables = new LinkedHashMap<>();
  private final Map<Thing, List<Property>> properties = new LinkedHashMap<>();
  private final List<Entry> entries = new ArrayList<>();

  /** Derives the model of some of the tables in a view. */
  public CatalogDomain(UserView view, List<Table> some, Aliases aliases, Naming naming) {
    this.naming = naming;
    this.references = new References(some, naming);
    some.forEach(table -> add(table, view, aliases));
  }

  private void add(Table table, UserView view, Aliases aliases) {
    String stored = table.name().name();
    List<String> stems = naming.tableStems(stored);
    List<String> spellings = Stream.concat(Stream.of(stored), aliases.of(table).stream()).toList();
    Thing thing = new Thing("", table.name().toString(), Name.of(spellings));
    tables.put(thing, table);
    Stream.concat(Stream.of(String.join("", stems)), spellings.stream().map(naming::keyOfName))
        .distinct()
        .forEach(key -> entries.add(new Entry(key, thing, 0, false)));

    Map<String, ColumnSense> senses = new LinkedHashMap<>();
    table
        .columns()
        .forEach(
            column -> senses.put(column.name(), new ColumnSense(naming, column.name(), stems)));
    List<String> key = References.keyOf(table, naming);
    List<String> labels = labels(table, senses, String.join("", stems));
    List<Property> own = new ArrayList<>();
    for (Column column : table.columns()) {
      ColumnSense sense = requireNonNull(senses.get(column.name()));
      ColumnName name = new ColumnName(table.name(), column.name());
      boolean refers =
          references.from(table.name()).stream()
              .anyMatch(link -> link.key().columns().contains(column.name()));
      Property.Type type = sense.type(column.kind(), refers || key.contains(column.name()));
      Set<Trait> traits = sense.traits(column.kind(), type);
      if (key.contains(column.name())) {
        traits.add(Trait.KEY);
      }
      if (key.equals(List.of(column.name()))) {
        traits.add(Trait.ID);
      }
      if (labels.contains(column.name())) {
        traits.add(Trait.LABEL);
      }
      if (view.isMasked(name)
          || view.knowledge().column(name).filter(ColumnNotes::isSensitive).isPresent()) {
        traits.add(Trait.PRIVATE);
      }
      List<String> others = aliases.of(table, column);
      Name spoken = Name.of(Stream.concat(Stream.of(column.name()), others.stream()).toList());
      Property property =
          new Property(thing, column.name(), spoken, type, traits, Optional.of(name));
      own.add(property);
      entries.addAll(sense.entries(property));
      others.stream()
          .map(naming::keyOfName)
          .forEach(
              alias -> entries.add(new Entry(alias, property, 0, naming.is(Sort.GENERIC, alias))));
      if (labels.equals(List.of(column.name()))) {
        naming
            .all(Sort.ASKS_LABEL)
            .forEach(word -> entries.add(new Entry(word, property, 1, true)));
      }
      if (column.kind() == Column.Kind.BOOLEAN && sense.ownKey().startsWith("is")) {
        entries.add(
            new Entry(sense.ownKey().substring(2), new Value(property, List.of("TRUE")), 0, true));
      }
    }
    properties.put(thing, List.copyOf(own));
  }

  private List<String> labels(Table table, Map<String, ColumnSense> senses, String tableKey) {
    Map<String, String> text = new LinkedHashMap<>();
    table.columns().stream()
        .filter(column -> column.kind() == Column.Kind.TEXT)
        .forEach(
            column ->
                text.putIfAbsent(
                    requireNonNull(senses.get(column.name())).ownKey(), column.name()));
    Stream<List<String>> choices =
        Stream.of(
                naming.all(Sort.LABEL).stream().map(List::of),
                Stream.of(
                    List.of(naming.key("first name"), naming.key("last name")), List.of(tableKey)),
                text.keySet().stream()
                    .filter(
                        key ->
                            key.matches(".{3,}name")
                                && tableKey.endsWith(key.replaceFirst("name$", "")))
                    .map(List::of))
            .flatMap(each -> each);
    List<List<String>> found = choices.filter(text.keySet()::containsAll).toList();
    // Beside a first and a last name, a title is a job's.
    return found.stream()
        .filter(choice -> choice.size() > 1)
        .findFirst()
        .or(() -> found.stream().findFirst())
        .orElse(List.of())
        .stream()
        .map(word -> requireNonNull(text.get(word)))
        .toList();
  }

  /** The table of a thing. */
  public Table table(Thing thing) {
    return requireNonNull(tables.get(thing));
  }

  /** A thing for each table. */
  public List<Thing> things() {
    return List.copyOf(tables.keySet());
  }

  /** How the tables refer to each other. */
  public References references() {
    return references;
  }

  @Override
  public String name() {
    return "";
  }

  @Override
  public List<Entry> entries() {
    return Collections.unmodifiableList(entries);
  }

  @Override
  public List<Property> properties() {
    return properties.values().stream().flatMap(List::stream).toList();
  }

  @Override
  public List<Property> properties(Thing owner) {
    return properties.getOrDefault(owner, List.of());
  }

  @Override
  public List<Figure> figures() {
    return List.of();
  }

  @Override
  public boolean reaches(Thing from, Thing to) {
    return references.path(table(from).name(), table(to).name()).isPresent();
  }

  @Override
  public Optional<Figure> counter(Thing thing) {
    return Optional.empty();
  }

  /** A line with no date of its own happened when its order did. */
  @Override
  public List<Property> datesOf(Referent subject) {
    if (!(subject instanceof Thing thing)) {
      return List.of();
    }
    List<Property> own = properties(thing).stream().filter(Property::isTime).toList();
    List<Property> main = properties(thing, Trait.MAIN_DATE);
    if (!main.isEmpty()) {
      return main;
    }
    if (!own.isEmpty()) {
      // A lone date of birth is not what "last year" is about; among several, the asker can choose.
      return own.size() > 1 ? own : List.of();
    }
    List<String> stems = naming.tableStems(table(thing).name().name());
    return things().stream()
        .filter(
            other ->
                stems.size() > 1
                    && naming
                        .tableStems(table(other).name().name())
                        .equals(stems.subList(0, stems.size() - 1)))
        .filter(parent -> reaches(thing, parent))
        .flatMap(parent -> properties(parent, Trait.MAIN_DATE).stream())
        .toList();
  }
}
