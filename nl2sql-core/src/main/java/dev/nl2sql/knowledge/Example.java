package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Location;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.TableName;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A question with the SQL that answers it. The SQL is translated for the engine if it is portable
 * SQL, and is otherwise taken to be in the engine's dialect. Its tables and columns are known once
 * bound. Immutable.
 */
public final class Example implements Item {
  private final String question;
  private final String sql;
  private final @Nullable String portableSql;
  private final boolean isNative;
  private final boolean draft;
  private final List<TableName> tables;
  private final List<ColumnName> columns;
  private final Location location;

  private Example(
      String question,
      String sql,
      @Nullable String portableSql,
      boolean isNative,
      boolean draft,
      List<TableName> tables,
      List<ColumnName> columns,
      Location location) {
    this.question = Names.required(question, "An example's question");
    this.sql = Names.required(sql, "An example's SQL");
    this.portableSql = portableSql;
    this.isNative = isNative;
    this.draft = draft;
    this.tables = List.copyOf(tables);
    this.columns = List.copyOf(columns);
    this.location = location;
  }

  /** Returns an example that somebody has verified. Neither text may be blank. */
  public static Example of(String question, String sql) {
    return new Example(question, sql, null, false, false, List.of(), List.of(), Location.CODE);
  }

  /** Returns this example as a draft, which helps to find tables but never reaches a prompt. */
  public Example asDraft() {
    return new Example(question, sql, portableSql, isNative, true, tables, columns, location);
  }

  /** Returns this example as one in the engine's own dialect, which is never translated. */
  public Example asNative() {
    return new Example(question, sql, portableSql, true, draft, tables, columns, location);
  }

  boolean isNative() {
    return isNative;
  }

  Example translatedTo(String engineSql) {
    return new Example(question, engineSql, sql, true, draft, tables, columns, location);
  }

  Example at(Location where) {
    return new Example(question, sql, portableSql, isNative, draft, tables, columns, where);
  }

  Example reading(List<TableName> readTables, List<ColumnName> readColumns) {
    return new Example(
        question, sql, portableSql, isNative, draft, readTables, readColumns, location);
  }

  /** The question. */
  public String question() {
    return question;
  }

  /** The SQL: as written, and once bound in the engine's dialect. */
  public String sql() {
    return sql;
  }

  /** The SQL as written, if binding found it to be portable SQL. */
  public Optional<String> portableSql() {
    return Optional.ofNullable(portableSql);
  }

  /** Whether nobody has verified it. */
  public boolean isDraft() {
    return draft;
  }

  @Override
  public String id() {
    return "example:" + Names.fold(question);
  }

  @Override
  public Kind kind() {
    return Kind.EXAMPLE;
  }

  @Override
  public String title() {
    return question;
  }

  @Override
  public String text() {
    return "Question: " + question + (draft ? "\nUnverified draft SQL: " : "\nSQL: ") + sql;
  }

  @Override
  public List<TableName> tables() {
    return tables;
  }

  @Override
  public List<ColumnName> columns() {
    return columns;
  }

  Location location() {
    return location;
  }

  @Override
  public String toString() {
    return "Example[" + question + "]";
  }
}
