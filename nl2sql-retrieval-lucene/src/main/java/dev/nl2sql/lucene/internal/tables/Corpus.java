package dev.nl2sql.lucene.internal.tables;

import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.Concept;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.lucene.internal.tables.Field.Source;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.time.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Everything that the ranking of tables may know about one view, as plain values. An index is built
 * from this alone, so nothing hidden can sway it, and views with equal corpora share one.
 */
record Corpus(
    List<Table> tables,
    Map<TableName, List<Text>> texts,
    Map<TableName, Traits> traits,
    List<Relation> relations,
    List<Choice> choices,
    List<Synonyms> glossary) {

  /** Something that the knowledge says of a table, or of its {@code column} if that is not "". */
  record Text(Source source, String column, String label, String text) {}

  /**
   * What decides between tables that hold the same facts.
   *
   * @param metrics the names of its metric columns, and of those that mean the same
   */
  record Traits(
      Optional<TableNotes.Kind> kind,
      String grain,
      OptionalDouble cost,
      Optional<Period> retention,
      List<String> metrics) {
    static final Traits UNKNOWN =
        new Traits(Optional.empty(), "", OptionalDouble.empty(), Optional.empty(), List.of());

    boolean is(TableNotes.Kind wanted) {
      return kind.equals(Optional.of(wanted));
    }
  }

  /** Two tables that hold related concepts. */
  record Relation(TableName from, TableName to, String label) {}

  /** A question and the tables that answer it. */
  record Choice(String question, List<TableName> tables) {}

  /** The names of one glossary term. */
  record Synonyms(List<String> names, String definition) {}

  /** A concept held by many tables says little about which two to join. */
  private static final int MOST_RELATED_TABLES = 8;

  static Corpus of(Catalog catalog, BoundKnowledge knowledge) {
    Corpus corpus =
        new Corpus(
            catalog.tables(),
            new HashMap<>(),
            new HashMap<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    knowledge.tables().forEach(notes -> corpus.addNotes(notes, knowledge));
    knowledge.terms().forEach(corpus::addTerm);
    Map<String, Concept> concepts = new HashMap<>();
    knowledge.concepts().forEach(concept -> concepts.put(concept.name(), concept));
    knowledge.concepts().forEach(concept -> corpus.addConcept(concept, concepts));
    knowledge
        .tableChoices()
        .forEach(choice -> corpus.choices.add(new Choice(choice.question(), choice.tables())));
    knowledge
        .examples()
        .forEach(example -> corpus.choices.add(new Choice(example.question(), example.tables())));
    corpus.choices.removeIf(choice -> choice.question.isBlank());
    return corpus;
  }

  private void addNotes(TableNotes notes, BoundKnowledge knowledge) {
    TableName table = notes.table();
    notes.aliases().forEach(alias -> add(table, Source.ALIAS, "", alias, alias));
    add(table, Source.DESCRIPTION, "", "", notes.purpose());
    add(table, Source.DESCRIPTION, "", "", notes.grain());
    add(table, Source.USE_WHEN, "", notes.useWhen(), notes.useWhen());
    add(table, Source.AVOID_WHEN, "", notes.avoidWhen(), notes.avoidWhen());
    List<String> metrics = new ArrayList<>();
    for (ColumnNotes column : notes.columns()) {
      ColumnName name = new ColumnName(table, column.name());
      addMeaning(name, column);
      // Columns that mean the same answer to each other's names.
      for (ColumnName twin : column.sameAs()) {
        add(table, Source.COLUMN_ALIAS, column.name(), column.name(), twin.column());
        add(twin.table(), Source.COLUMN_ALIAS, twin.column(), twin.column(), column.name());
        knowledge.column(twin).ifPresent(twinNotes -> addMeaning(name, twinNotes));
        addMeaning(twin, column);
      }
      if (!column.isSensitive()) {
        add(table, Source.COLUMN_DESCRIPTION, column.name(), column.name(), column.valueNotes());
        column
            .values()
            .forEach(
                (value, meaning) -> {
                  String label = "'" + value + "' of " + column.name();
                  add(table, Source.VALUE, column.name(), label, value);
                  add(table, Source.VALUE, column.name(), label, meaning);
                });
      }
      if (column.role().equals(Optional.of(ColumnNotes.Role.METRIC))) {
        metrics.add(column.name());
        column.sameAs().forEach(twin -> metrics.add(twin.column()));
      }
    }

    traits.put(
        table, new Traits(notes.kind(), notes.grain(), notes.cost(), notes.retention(), metrics));
  }

  private void addMeaning(ColumnName column, ColumnNotes notes) {
    String name = column.column();
    notes.aliases().forEach(alias -> add(column.table(), Source.COLUMN_ALIAS, name, name, alias));
    add(column.table(), Source.COLUMN_DESCRIPTION, name, name, notes.meaning());
  }

  private void addTerm(Term term) {
    List<String> names = names(term.name(), term.synonyms());
    glossary.add(new Synonyms(names, term.definition()));
    names.forEach(name -> addTo(term, Source.TERM, term.name(), name));
  }

  private void addConcept(Concept concept, Map<String, Concept> byName) {
    names(concept.name(), concept.aliases())
        .forEach(name -> addTo(concept, Source.CONCEPT, concept.name(), name));
    addTo(concept, Source.CONCEPT_DESCRIPTION, concept.name(), concept.description());
    for (Concept.Relation relation : concept.relations()) {
      Concept target = byName.get(relation.target());
      if (target == null) {
        continue;
      }
      String label = concept.name() + " " + relation.name() + " " + target.name();
      addTo(concept, Source.RELATION, label, relation.name());
      addTo(target, Source.RELATION, label, relation.name());
      List<TableName> targets = tablesOf(target);
      tablesOf(concept)
          .forEach(from -> targets.forEach(to -> relations.add(new Relation(from, to, label))));
    }
  }

  private static List<TableName> tablesOf(Item item) {
    return Stream.concat(item.tables().stream(), item.columns().stream().map(ColumnName::table))
        .distinct()
        .limit(MOST_RELATED_TABLES)
        .toList();
  }

  private void addTo(Item item, Source source, String label, String text) {
    item.columns().forEach(column -> add(column.table(), source, column.column(), label, text));
    item.tables().stream()
        .filter(table -> item.columns().stream().noneMatch(column -> column.table().equals(table)))
        .forEach(table -> add(table, source, "", label, text));
  }

  private void add(TableName table, Source source, String column, String label, String text) {
    if (!text.isBlank()) {
      texts
          .computeIfAbsent(table, k -> new ArrayList<>())
          .add(new Text(source, column, label, text));
    }
  }

  private static List<String> names(String name, List<String> others) {
    return Stream.concat(Stream.of(name), others.stream()).toList();
  }
}
