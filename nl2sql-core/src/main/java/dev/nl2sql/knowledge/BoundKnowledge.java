package dev.nl2sql.knowledge;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Knowledge whose names are the catalog's own, with one {@link TableNotes} for each table
 * described. This is what the stages see. Immutable and thread-safe.
 */
public final class BoundKnowledge {
  private final Whole whole;
  private final Visibility visibility;
  private final List<String> withheld;
  private final Map<TableName, Optional<TableNotes>> notes = new ConcurrentHashMap<>();
  private final Lazy<List<TableNotes>> tables;
  private final Lazy<List<Term>> terms;
  private final Lazy<List<Passage>> passages;
  private final Lazy<List<Join>> joins;
  private final Lazy<List<Example>> examples;
  private final Lazy<List<TableChoice>> tableChoices;
  private final Lazy<List<Concept>> concepts;

  /** What all views share. */
  private record Whole(
      Knowledge content,
      Map<TableName, TableNotes> tables,
      Map<String, Item> items,
      Catalog catalog,
      Lazy<NameIndex> names) {}

  private BoundKnowledge(Whole whole, Visibility visibility, List<String> withheld) {
    this.whole = whole;
    this.visibility = visibility;
    this.withheld = withheld;
    Knowledge content = whole.content();
    tables = visible(content.tables(), table -> table(table.table()));
    terms = visible(content.terms(), term -> Optional.of(term).filter(visibility::shows));
    passages =
        visible(content.passages(), passage -> Optional.of(passage).filter(visibility::shows));
    joins = visible(content.joins(), join -> Optional.of(join).filter(visibility::shows));
    examples =
        visible(content.examples(), example -> Optional.of(example).filter(visibility::shows));
    tableChoices =
        visible(content.tableChoices(), choice -> Optional.of(choice).filter(visibility::shows));
    concepts = visible(content.concepts(), this::visibleConcept);
  }

  /** Returns no knowledge. */
  public static BoundKnowledge empty() {
    Catalog none = Catalog.of(List.of());
    return of(Knowledge.empty(), none, new Lazy<>(() -> new NameIndex(none)), List.of());
  }

  /**
   * Resolves the names and checks the examples. Examples, table choices, drafts and rows of data
   * dictionaries that do not fit are left out and listed in {@link #withheld()}.
   *
   * @throws ConfigurationException with file, line and cause of whatever else does not fit
   */
  public static BoundKnowledge bind(Knowledge knowledge, SqlGuard unrestricted) {
    return Binder.bind(knowledge, unrestricted, Findings.strict());
  }

  /** Binds after a change of schema: whatever no longer fits is {@link #withheld()}. */
  public static BoundKnowledge bindLeniently(Knowledge knowledge, SqlGuard unrestricted) {
    return Binder.bind(knowledge, unrestricted, Findings.lenient());
  }

  static BoundKnowledge of(
      Knowledge content, Catalog catalog, Lazy<NameIndex> names, List<String> withheld) {
    Map<TableName, TableNotes> tables = new LinkedHashMap<>();
    content.tables().forEach(table -> tables.put(table.table(), table));
    Map<String, Item> items = new LinkedHashMap<>();
    concat(content.concepts(), content.examples(), content.terms(), content.passages())
        .forEach(item -> items.put(item.id(), item));
    return new BoundKnowledge(
        new Whole(content, tables, items, catalog, names), Visibility.everything(), withheld);
  }

  /**
   * Returns what a user with this guard may see: nothing that names a hidden table or column, in
   * prose or otherwise, and no known values of masked columns or filtered tables. The call takes
   * constant time; each part is examined when it is first asked for.
   */
  public BoundKnowledge visibleTo(SqlGuard restricted) {
    return new BoundKnowledge(
        whole, visibility.narrowedTo(restricted, whole.catalog(), whole.names()), List.of());
  }

  /** What binding left out, each with file, line and cause. Always empty in a user's view. */
  public List<String> withheld() {
    return withheld;
  }

  /** What the business does, for every prompt. */
  public String businessOverview() {
    return visibility.paragraphs(whole.content().businessOverview());
  }

  /** How the warehouse is laid out, for every prompt. */
  public String warehouseOverview() {
    return visibility.paragraphs(whole.content().warehouseOverview());
  }

  /** Whether a text from elsewhere, about these tables, names nothing that is hidden here. */
  public boolean mayShow(String text, List<TableName> subjects) {
    return visibility.shows(text, subjects);
  }

  /** Whether a {@linkplain #resolve resolved} item names nothing that is hidden here. */
  public boolean mayShow(Item item) {
    return visibility.shows(item);
  }

  /** The glossary, always-on terms included. */
  public List<Term> terms() {
    return terms.get();
  }

  /** The chunks of the documents. */
  public List<Passage> passages() {
    return passages.get();
  }

  /** The notes of every table that has some. */
  public List<TableNotes> tables() {
    return tables.get();
  }

  /** The joins that the database does not declare. */
  public List<Join> joins() {
    return joins.get();
  }

  /** The verified examples. A draft is never here: it serves only as a table choice. */
  public List<Example> examples() {
    return examples.get();
  }

  /** The examples of which tables answer a question. */
  public List<TableChoice> tableChoices() {
    return tableChoices.get();
  }

  /** The graph of concepts. A relation's target is the exact name of one of them. */
  public List<Concept> concepts() {
    return concepts.get();
  }

  /** The notes of one table. */
  public Optional<TableNotes> table(TableName name) {
    TableNotes all = whole.tables().get(name);
    return all == null
        ? Optional.empty()
        : notes.computeIfAbsent(name, unused -> visibility.table(all));
  }

  /** The notes of one column, named as the catalog spells it. */
  public Optional<ColumnNotes> column(ColumnName name) {
    return table(name.table()).flatMap(table -> table.column(name.column()));
  }

  /** Everything searchable: concepts, examples, terms and passages. */
  public List<Item> items() {
    return concat(concepts(), examples(), terms(), passages());
  }

  /** The item with this {@link Item#id()}. */
  public Optional<Item> item(String id) {
    Item item = whole.items().get(id);
    return item instanceof Concept concept
        ? visibleConcept(concept).map(Item.class::cast)
        : Optional.ofNullable(item).filter(visibility::shows);
  }

  /**
   * Resolves a term or an example that is no part of this knowledge, as a lesson is, against what a
   * guard admits.
   *
   * @return empty if it does not fit, is of another kind, or is an example that is a draft or holds
   *     a value of a sensitive column
   */
  public Optional<Item> resolve(Item item, SqlGuard guard) {
    return new LessonBinder(this, guard).bind(item);
  }

  /** The columns, hidden ones too, that a text names as "table.column". */
  List<ColumnName> columnsNamedIn(String text) {
    return whole.names().get().in(text).qualifiedColumns().stream().flatMap(List::stream).toList();
  }

  private Optional<Concept> visibleConcept(Concept concept) {
    return visibility.concept(
        concept, name -> Optional.ofNullable((Concept) whole.items().get(Concept.idOf(name))));
  }

  private static <T> Lazy<List<T>> visible(List<T> all, Function<T, Optional<T>> view) {
    return new Lazy<>(() -> all.stream().map(view).flatMap(Optional::stream).toList());
  }

  private static List<Item> concat(
      List<Concept> concepts, List<Example> examples, List<Term> terms, List<Passage> passages) {
    return Stream.of(concepts, examples, terms, passages).<Item>flatMap(List::stream).toList();
  }
}
