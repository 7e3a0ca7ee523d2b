package dev.nl2sql.sql;

import dev.nl2sql.sql.internal.resolve.Resolution;
import dev.nl2sql.sql.internal.syntax.Token;
import java.util.List;
import java.util.stream.Collectors;

/** A query that passed a guard's checks, with what each of its names means. Immutable. */
public final class ResolvedQuery {
  private final SqlGuard guard;
  private final Resolution resolution;

  ResolvedQuery(SqlGuard guard, Resolution resolution) {
    this.guard = guard;
    this.resolution = resolution;
  }

  /** Returns the text as it was given, before any permissions. */
  public String sql() {
    return resolution.parsed().source();
  }

  /**
   * Returns a text that is equal for queries that differ only in spacing, comments, case of words
   * and a final semicolon.
   */
  public String fingerprint() {
    return resolution.parsed().tokens().stream()
        .map(token -> token.kind() == Token.Kind.WORD ? token.value() : token.text())
        .collect(Collectors.joining(" "))
        .strip();
  }

  /** Returns the dialect that it is written in. */
  public Dialect dialect() {
    return guard.dialect();
  }

  /** Returns the stored tables and views that it reads, each once. */
  public List<TableName> tables() {
    return resolution.uses().stream().map(use -> use.table().name()).distinct().toList();
  }

  /**
   * Returns the stored columns that it reads in any clause, each once; a star reads all that are
   * visible.
   */
  public List<ColumnName> columns() {
    return resolution.uses().stream()
        .flatMap(
            use -> use.columns().stream().map(column -> new ColumnName(use.table().name(), column)))
        .distinct()
        .toList();
  }

  /** Returns the lower-case names of the functions that it calls, each once. */
  public List<String> functions() {
    return resolution.functions();
  }

  /** Returns every place where it reads a stored table; a self-join has two. */
  public List<TableReference> references() {
    return resolution.uses().stream().map(TableReference::new).toList();
  }

  /** Returns the result's columns. */
  public List<OutputColumn> outputs() {
    return resolution.outputs().stream().map(OutputColumn::new).toList();
  }

  /**
   * Returns every comparison of a stored column, also under OR, in CASE and through subqueries that
   * pass the column on. A comparison of two columns appears once from each side.
   */
  public List<ColumnPredicate> comparisons() {
    return resolution.conditions().stream().map(ColumnPredicate::new).toList();
  }

  SqlGuard guard() {
    return guard;
  }

  Resolution resolution() {
    return resolution;
  }

  @Override
  public String toString() {
    return sql();
  }
}
