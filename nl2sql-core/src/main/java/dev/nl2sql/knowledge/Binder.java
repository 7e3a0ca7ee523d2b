package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.files.Spelling;
import dev.nl2sql.internal.text.Conditions;
import dev.nl2sql.knowledge.Findings.Misfit;
import dev.nl2sql.knowledge.NameIndex.Mention;
import dev.nl2sql.knowledge.NameIndex.Mentions;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.CheckResult;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Turns written names into the catalog's, and checks the examples. */
final class Binder {
  private final SqlGuard guard;
  private final Findings findings;
  private final NameResolver resolver;
  private final Lazy<NameIndex> names;
  private final Knowledge.Builder bound = Knowledge.builder();

  private Binder(SqlGuard guard, Findings findings) {
    Catalog catalog = guard.catalog();
    this.guard = guard;
    this.findings = findings;
    this.resolver = new NameResolver(catalog);
    this.names = new Lazy<>(() -> new NameIndex(catalog));
  }

  static BoundKnowledge bind(Knowledge knowledge, SqlGuard guard, Findings findings) {
    Binder binder = new Binder(guard, findings);
    binder.bindAll(knowledge);
    return BoundKnowledge.of(
        binder.bound.build(), guard.catalog(), binder.names, findings.conclude());
  }

  private void bindAll(Knowledge written) {
    bound
        .businessOverview(written.businessOverview())
        .warehouseOverview(written.warehouseOverview());
    bindTables(written);
    for (Term term : written.terms()) {
      findings.attempt(term.location(), term.isDraft(), () -> term(term)).ifPresent(bound::term);
    }
    for (Join join : written.joins()) {
      findings.attempt(join.location(), false, () -> join(join)).ifPresent(bound::join);
    }
    for (TableChoice choice : written.tableChoices()) {
      findings
          .attempt(
              choice.location(),
              true,
              () ->
                  new TableChoice(
                      choice.question(), tables(choice.tables(), List.of()), choice.location()))
          .ifPresent(bound::tableChoice);
    }
    for (Example example : written.examples()) {
      findings
          .attempt(example.location(), true, () -> ExampleBinder.bind(example, guard))
          .ifPresent(this::add);
    }
    written.passages().forEach(passage -> bound.passage(passage(passage)));
    bindConcepts(written.concepts());
  }

  private void bindTables(Knowledge written) {
    NotesMerger merger = new NotesMerger(findings);
    for (TableNotes notes : written.tables()) {
      boolean blank = notes.text().isEmpty() && notes.columns().stream().allMatch(Binder::isBlank);
      findings
          .attempt(notes.location(), notes.isDraft() || blank, () -> table(notes))
          .ifPresent(merger::addWritten);
    }
    DataDictionary.bindAll(written.dictionaries(), resolver, findings).forEach(merger::addImported);
    InheritedSensitivity.notes(merger.sensitiveColumns(), guard.catalog())
        .forEach(merger::addImported);
    merger.merged().forEach(bound::table);
  }

  private TableNotes table(TableNotes notes) {
    Table table = resolver.table(notes.table());
    List<ColumnNotes> columns = new ArrayList<>();
    for (ColumnNotes column : notes.columns()) {
      boolean draft = notes.isDraft() || column.isDraft();
      Location at = column.location();
      findings
          .attempt(at, draft || isBlank(column), () -> resolver.column(table, column.name()))
          .map(
              name ->
                  column.toBuilder()
                      .name(name.column())
                      .draft(draft)
                      .sameAs(related(column.sameAs(), table, at, draft))
                      .notToBeConfusedWith(related(column.notToBeConfusedWith(), table, at, draft))
                      .build())
          .ifPresent(columns::add);
    }
    return notes.toBuilder()
        .table(table.name())
        .columns(columns)
        .requiredFilters(
            fitting(
                notes, notes.requiredFilters(), column -> resolver.column(table, column).column()))
        .requiredConditions(
            fitting(notes, notes.requiredConditions(), condition -> condition(table, condition)))
        .build();
  }

  /** A stale requirement costs only itself. */
  private List<String> fitting(TableNotes notes, List<String> written, UnaryOperator<String> bind) {
    return written.stream()
        .flatMap(
            text ->
                findings
                    .attempt(notes.location(), notes.isDraft(), () -> bind.apply(text))
                    .stream())
        .toList();
  }

  private String condition(Table table, String condition) {
    CheckResult checked =
        guard.check(Conditions.asQuery(table.name(), condition, guard.dialect(), guard.catalog()));
    if (checked.query().filter(query -> query.references().size() == 1).isEmpty()) {
      throw new Misfit(
          "The required condition '%s' does not fit %s. %s"
              .formatted(
                  condition,
                  table.name(),
                  checked.violations().isEmpty()
                      ? "It may read no table of its own."
                      : checked.violations().get(0).message()));
    }
    return condition;
  }

  /** A blank that nobody filled in must not stop an application when its column is dropped. */
  private static boolean isBlank(ColumnNotes column) {
    return column.text().isEmpty() && !column.isSensitive();
  }

  /** A stale reference costs only itself: the column must stay marked as sensitive. */
  private List<ColumnName> related(
      List<ColumnName> written, Table table, Location at, boolean draft) {
    return written.stream()
        .flatMap(
            column ->
                findings
                    .attempt(at, draft, () -> resolver.column(column, List.of(table.name())))
                    .stream())
        .toList();
  }

  private Term term(Term term) {
    List<ColumnName> columns = columns(term.columns(), term.tables());
    return term.toBuilder().tables(tables(term.tables(), columns)).columns(columns).build();
  }

  private Join join(Join join) {
    try {
      return new Join(
          columns(join.from(), List.of()), columns(join.to(), List.of()), join.location());
    } catch (IllegalArgumentException e) {
      throw new Misfit(e.getMessage() + ".");
    }
  }

  private void add(Example example) {
    if (!example.isDraft()) {
      bound.example(example);
    } else if (!example.tables().isEmpty()) {
      bound.tableChoice(new TableChoice(example.question(), example.tables(), example.location()));
    }
  }

  /** Ordinary words are no evidence, so only unambiguous names that are spelled as code count. */
  private Passage passage(Passage passage) {
    Mentions mentions = names.get().in(passage.text());
    Set<TableName> tables = new LinkedHashSet<>();
    Set<ColumnName> columns = new LinkedHashSet<>();
    mentions.qualifiedTables().stream().filter(one -> one.size() == 1).forEach(tables::addAll);
    mentions.qualifiedColumns().stream().filter(one -> one.size() == 1).forEach(columns::addAll);
    for (Mention mention : mentions.names()) {
      List<TableName> asTable = mention.bearers().tables;
      Map<TableName, String> asColumn = mention.bearers().columns;
      if (mention.asCode() && asTable.size() + asColumn.size() == 1) {
        tables.addAll(asTable);
        asColumn.forEach((table, column) -> columns.add(new ColumnName(table, column)));
      }
    }
    columns.forEach(column -> tables.add(column.table()));
    return new Passage(passage, List.copyOf(tables), List.copyOf(columns));
  }

  private void bindConcepts(List<Concept> written) {
    Map<String, Concept> byId = new LinkedHashMap<>();
    for (Concept concept : written) {
      findings
          .attempt(concept.location(), concept.isDraft(), () -> concept(concept))
          .ifPresent(node -> byId.put(node.id(), node));
    }
    List<String> known = written.stream().map(Concept::name).toList();
    for (Concept concept : byId.values()) {
      List<Concept.Relation> relations = new ArrayList<>();
      for (Concept.Relation relation : concept.relations()) {
        Concept target = byId.get(Concept.idOf(relation.target()));
        if (target != null) {
          relations.add(new Concept.Relation(relation.name(), target.name()));
        } else if (known.stream().noneMatch(relation.target()::equalsIgnoreCase)) {
          findings.report(
              concept.location(),
              concept.isDraft(),
              "'%s' is related to '%s', which is not a concept.%s"
                  .formatted(
                      concept.name(),
                      relation.target(),
                      Spelling.didYouMean(relation.target(), known)));
        }
      }
      bound.concept(concept.toBuilder().relations(relations).build());
    }
  }

  private Concept concept(Concept concept) {
    List<ColumnName> columns = columns(concept.columns(), concept.tables());
    return concept.toBuilder().tables(tables(concept.tables(), columns)).columns(columns).build();
  }

  private List<ColumnName> columns(List<ColumnName> written, List<TableName> context) {
    return written.stream().map(column -> resolver.column(column, context)).toList();
  }

  private List<TableName> tables(List<TableName> written, List<ColumnName> boundColumns) {
    return Stream.concat(
            written.stream().map(table -> resolver.table(table).name()),
            boundColumns.stream().map(ColumnName::table))
        .distinct()
        .toList();
  }
}
