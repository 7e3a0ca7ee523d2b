package dev.nl2sql.knowledge;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Resolves a lesson's names in one user's view, or withholds it. */
final class LessonBinder {
  private final BoundKnowledge knowledge;
  private final SqlGuard guard;

  LessonBinder(BoundKnowledge knowledge, SqlGuard guard) {
    this.knowledge = knowledge;
    this.guard = guard;
  }

  Optional<Item> bind(Item item) {
    if (item instanceof Example example) {
      return example(example);
    }
    return item instanceof Term term ? term(term) : Optional.empty();
  }

  private Optional<Item> example(Example example) {
    return guard
        .check(example.sql())
        .query()
        .filter(query -> !example.isDraft() && !holdsSensitiveValue(query))
        .map(query -> example.reading(query.tables(), query.columns()));
  }

  private boolean holdsSensitiveValue(ResolvedQuery query) {
    return query.comparisons().stream()
        .filter(comparison -> !comparison.values().isEmpty())
        .flatMap(comparison -> knowledge.column(comparison.column()).stream())
        .anyMatch(ColumnNotes::isSensitive);
  }

  /** The columns that a definition names bring their tables into the prompt. */
  private Optional<Item> term(Term term) {
    NameResolver resolver = new NameResolver(guard.catalog());
    Set<ColumnName> columns = new LinkedHashSet<>();
    Set<TableName> tables = new LinkedHashSet<>();
    try {
      term.columns().forEach(column -> columns.add(resolver.column(column, term.tables())));
      term.tables().forEach(table -> tables.add(resolver.table(table).name()));
    } catch (Findings.Misfit hiddenOrGone) {
      return Optional.empty();
    }
    knowledge.columnsNamedIn(term.definition()).stream()
        .filter(this::isVisible)
        .forEach(columns::add);
    columns.forEach(column -> tables.add(column.table()));
    return Optional.of(
        term.toBuilder()
            .alwaysOn(false)
            .tables(List.copyOf(tables))
            .columns(List.copyOf(columns))
            .build());
  }

  private boolean isVisible(ColumnName name) {
    return guard
        .catalog()
        .table(name.table())
        .flatMap(table -> table.column(name.column()))
        .filter(column -> column.name().equals(name.column()))
        .isPresent();
  }
}
