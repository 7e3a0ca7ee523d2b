package dev.nl2sql.semantic.internal.rules.domain;

import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.semantic.internal.model.Attribute;
import dev.nl2sql.semantic.internal.model.Dataset;
import dev.nl2sql.semantic.internal.model.Entity;
import dev.nl2sql.semantic.internal.model.Label;
import dev.nl2sql.semantic.internal.model.Term;
import dev.nl2sql.semantic.internal.rules.words.Naming;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The other names that the knowledge gives to tables, columns and the fields of datasets. */
public final class Aliases {
  private final BoundKnowledge knowledge;
  private final Naming naming;
  private final Map<String, List<String>> synonyms = new HashMap<>();
  private final Map<ColumnName, List<String>> lentToColumns = new HashMap<>();
  private final Map<ColumnName, List<String>> lentToOwners = new HashMap<>();

  /** An attribute that is just a column lends it its names. */
  public Aliases(BoundKnowledge knowledge, List<Dataset> datasets, Naming naming) {
    this.knowledge = knowledge;
    this.naming = naming;
    knowledge.terms().stream()
        .filter(term -> !term.isDraft())
        .forEachOrdered(
            term ->
                synonyms
                    .computeIfAbsent(naming.key(term.name()), key -> new ArrayList<>())
                    .addAll(term.synonyms()));
    for (Dataset dataset : datasets) {
      for (Attribute attribute : dataset.attributes()) {
        for (Term source : attribute.binding().sources()) {
          if (source instanceof Term.Stored stored) {
            (attribute instanceof Entity ? lentToOwners : lentToColumns)
                .computeIfAbsent(stored.name(), name -> new ArrayList<>())
                .addAll(of(attribute.label()));
          }
        }
      }
    }
  }

  /** A field's name and aliases, and the glossary's synonyms for its name. */
  List<String> of(Label label) {
    return Stream.concat(label.spellings().stream(), synonymsOf(label.name()).stream())
        .distinct()
        .toList();
  }

  private List<String> synonymsOf(String name) {
    return synonyms.isEmpty() ? List.of() : synonyms.getOrDefault(naming.key(name), List.of());
  }

  List<String> of(Table table) {
    List<String> aliases = new ArrayList<>();
    knowledge
        .table(table.name())
        .filter(notes -> !notes.isDraft())
        .ifPresent(notes -> aliases.addAll(notes.aliases()));
    aliases.addAll(synonymsOf(table.name().name()));
    for (String key : References.keyOf(table, naming)) {
      aliases.addAll(lentToOwners.getOrDefault(new ColumnName(table.name(), key), List.of()));
    }
    asName(table.comment()).ifPresent(aliases::add);
    return aliases;
  }

  List<String> of(Table table, Column column) {
    ColumnName name = new ColumnName(table.name(), column.name());
    List<String> aliases = new ArrayList<>();
    knowledge
        .column(name)
        .filter(notes -> !notes.isDraft())
        .ifPresent(notes -> aliases.addAll(notes.aliases()));
    aliases.addAll(lentToColumns.getOrDefault(name, List.of()));
    asName(column.comment()).ifPresent(aliases::add);
    return aliases;
  }

  /** Chinese schemas keep the real name of a table or column in its comment. */
  private static Optional<String> asName(String comment) {
    return Optional.of(comment.strip().replaceFirst("(?<=..)(信息)?表$", ""))
        .filter(text -> text.matches("\\p{IsHan}{2,8}"));
  }
}
