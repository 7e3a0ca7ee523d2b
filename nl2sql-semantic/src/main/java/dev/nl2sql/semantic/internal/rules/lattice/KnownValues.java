package dev.nl2sql.semantic.internal.rules.lattice;

import dev.nl2sql.retrieval.StoredValue;
import dev.nl2sql.semantic.internal.model.Binding;
import dev.nl2sql.semantic.internal.rules.domain.DatasetDomain;
import dev.nl2sql.semantic.internal.rules.domain.Domain;
import dev.nl2sql.semantic.internal.rules.domain.Entry;
import dev.nl2sql.semantic.internal.rules.domain.Property;
import dev.nl2sql.semantic.internal.rules.domain.Value;
import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.semantic.internal.rules.words.Token;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The stored values that one question may mention, and what each is called. Not thread-safe. */
public final class KnownValues {
  private final Naming naming;
  private final Map<ColumnName, List<Property>> readers = new HashMap<>();
  private final Map<Map.Entry<String, Property>, Set<String>> values = new LinkedHashMap<>();
  private final Map<Property, Map<String, List<String>>> unconfirmed = new LinkedHashMap<>();
  private final Map<Map.Entry<Optional<ColumnName>, String>, String> chinese = new HashMap<>();

  /** Starts with the values that the knowledge declares and that retrieval found. */
  public KnownValues(
      List<Domain> domains, UserView view, List<StoredValue> retrieved, Naming naming) {
    this.naming = naming;
    for (Domain domain : domains) {
      for (Property property : domain.properties()) {
        property
            .column()
            .ifPresent(
                column -> readers.computeIfAbsent(column, c -> new ArrayList<>()).add(property));
      }
    }
    for (Domain domain : domains) {
      if (domain instanceof DatasetDomain declared) {
        for (Property property : domain.properties()) {
          Binding binding = declared.dataset().attribute(property.id()).binding();
          binding.values().forEach((stored, names) -> add(property, stored, names));
          unconfirmed.put(property, binding.unconfirmed());
        }
      }
    }
    for (ColumnName column : readers.keySet()) {
      view.knowledge()
          .column(column)
          .filter(notes -> !notes.isDraft())
          .ifPresent(
              notes ->
                  notes
                      .values()
                      .forEach((stored, meaning) -> add(column, stored, List.of(meaning))));
    }
    retrieved.forEach(value -> add(value.column(), value.value(), List.of(value.meaning())));
  }

  void add(Property property, String stored, List<String> names) {
    property
        .column()
        .ifPresentOrElse(column -> add(column, stored, names), () -> put(property, stored, names));
  }

  void add(ColumnName column, String stored, List<String> names) {
    readers.getOrDefault(column, List.of()).forEach(property -> put(property, stored, names));
  }

  private void put(Property property, String stored, List<String> names) {
    if (property.type() == Property.Type.DATE || stored.indexOf('\0') >= 0) {
      return;
    }
    Stream<String> spellings =
        property.is(Property.Trait.QUOTED)
            ? Stream.concat(Stream.of(stored), names.stream())
            : names.stream();
    spellings.forEach(
        name ->
            values
                .computeIfAbsent(
                    Map.entry(naming.key(name), property), key -> new LinkedHashSet<>())
                .add(stored));
    names.stream()
        .filter(Token::hasHan)
        .findFirst()
        .ifPresent(name -> chinese.putIfAbsent(Map.entry(property.column(), stored), name));
  }

  /** Declared values that the user may know of only once a query finds them. */
  Map<Property, Map<String, List<String>>> unconfirmed() {
    return unconfirmed;
  }

  /** What a value is called in Chinese, or else the value itself. */
  public String inChinese(Property property, String stored) {
    return chinese.getOrDefault(Map.entry(property.column(), stored), stored);
  }

  /** An entry for each name of each value. */
  public Stream<Entry> entries() {
    return values.entrySet().stream()
        .map(
            named ->
                new Entry(
                    named.getKey().getKey(),
                    new Value(named.getKey().getValue(), List.copyOf(named.getValue())),
                    0,
                    false));
  }
}
