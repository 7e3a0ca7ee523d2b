package dev.nl2sql.internal.prompt;

import static java.util.stream.Collectors.joining;

import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes tables for a model to read, as DDL with comments and with names spelled as SQL needs. */
public final class SchemaText {
  private static final int MAX_TABLE_NOTE = 1_500;
  private static final int MAX_COLUMN_NOTE = 500;

  private final UserView view;
  private final Dialect dialect;

  /** Creates a writer that uses the dialect and knowledge of {@code view}. */
  public SchemaText(UserView view) {
    this(view, view.dialect());
  }

  SchemaText(UserView view, Dialect dialect) {
    this.view = view;
    this.dialect = dialect;
  }

  /** The table's name as SQL must spell it. */
  public String name(TableName table) {
    return dialect.tableName(table, view.catalog());
  }

  /** The column's qualified name as SQL must spell it. */
  public String name(ColumnName column) {
    return name(column.table()) + "." + dialect.identifier(column.column());
  }

  /** What the table is for, in one line; possibly empty. */
  public String purpose(Table table) {
    return Texts.oneLine(
        view.knowledge()
            .table(table.name())
            .filter(notes -> !notes.purpose().isEmpty())
            .map(notes -> notes.purpose() + (notes.isDraft() ? " " + Texts.UNREVIEWED : ""))
            .orElse(table.comment()));
  }

  /** The tokens that a table takes before its columns. */
  public int headingTokens(Table table) {
    return Texts.tokens(heading(table) + String.join(",\n  ", compositeKeys(table))) + 2;
  }

  /** The tokens that one column takes. */
  public int columnTokens(Table table, Column column) {
    return Texts.tokens("\n  " + definition(table, column) + "," + note(table, column));
  }

  /** What follows a table's name in a long list: what it is for, and its first columns. */
  public String summary(Table table) {
    return columnNames(table, 12) + comment(200, purpose(table), "");
  }

  /** What follows a table's name in a short list: its columns, and when to use it. */
  public String profile(Table table) {
    return columnNames(table, 60) + tableNote(table);
  }

  /** What follows a column's name in a list: its type and meaning. */
  public String profile(Table table, Column column) {
    return " " + Texts.oneLine(column.type()) + note(table, column);
  }

  private String columnNames(Table table, int limit) {
    return table.columns().stream()
        .limit(limit)
        .map(column -> dialect.identifier(column.name()))
        .collect(joining(", ", " (", table.columns().size() > limit ? ", ...)" : ")"));
  }

  public String ddl(List<Table> tables) {
    return tables.stream().map(this::ddl).collect(joining("\n"));
  }

  /** Names alone, for a reader who writes no SQL. */
  String outline(List<Table> tables) {
    return tables.stream()
        .map(
            table ->
                name(table.name())
                    + names(table.columns().stream().map(Column::name).toList())
                    + comment(200, purpose(table), ""))
        .collect(joining("\n"));
  }

  private String ddl(Table table) {
    StringBuilder text = new StringBuilder(heading(table));
    List<String> keys = compositeKeys(table);
    int remaining = table.columns().size() + keys.size();
    for (Column column : table.columns()) {
      text.append("\n  ")
          .append(definition(table, column))
          .append(--remaining > 0 ? "," : "")
          .append(note(table, column));
    }
    for (String key : keys) {
      text.append("\n  ").append(key).append(--remaining > 0 ? "," : "");
    }
    return text.append("\n);").toString();
  }

  private String heading(Table table) {
    return (table.isView() ? "CREATE VIEW " : "CREATE TABLE ")
        + name(table.name())
        + " ("
        + tableNote(table);
  }

  private String tableNote(Table table) {
    String notes = view.knowledge().table(table.name()).map(TableNotes::text).orElse("");
    return comment(MAX_TABLE_NOTE, notes, table.comment());
  }

  private String definition(Table table, Column column) {
    List<String> alone = List.of(column.name());
    StringBuilder text = new StringBuilder(dialect.identifier(column.name()));
    if (!column.type().isEmpty()) {
      text.append(' ').append(Texts.oneLine(column.type()));
    }
    if (table.primaryKey().equals(alone)) {
      text.append(" PRIMARY KEY");
    }
    for (ForeignKey key : table.foreignKeys()) {
      if (key.columns().equals(alone)) {
        text.append(references(key));
      }
    }
    return text.toString();
  }

  private String note(Table table, Column column) {
    ColumnName name = new ColumnName(table.name(), column.name());
    String notes = view.knowledge().column(name).map(ColumnNotes::text).orElse("");
    return comment(
        MAX_COLUMN_NOTE, view.isMasked(name) ? "Masked. " + notes : notes, column.comment());
  }

  private List<String> compositeKeys(Table table) {
    List<String> keys = new ArrayList<>();
    if (table.primaryKey().size() > 1) {
      keys.add("PRIMARY KEY " + names(table.primaryKey()));
    }
    for (ForeignKey key : table.foreignKeys()) {
      if (key.columns().size() > 1) {
        keys.add("FOREIGN KEY " + names(key.columns()) + references(key));
      }
    }
    return keys;
  }

  private String references(ForeignKey key) {
    return " REFERENCES " + name(key.target()) + names(key.targetColumns());
  }

  private String names(List<String> columns) {
    return columns.stream().map(dialect::identifier).collect(joining(", ", "(", ")"));
  }

  /** The database's own comment is added unless the notes already say it. */
  private static String comment(int maxLength, String notes, String own) {
    if (notes.isEmpty() && own.isEmpty()) {
      return "";
    }
    String text =
        Stream.of(notes, notes.contains(own) ? "" : own)
            .map(Texts::oneLine)
            .filter(part -> !part.isEmpty())
            .collect(joining(" "));
    String clipped = Texts.clip(text, maxLength);
    boolean markCutOff = text.contains(Texts.UNREVIEWED) && !clipped.contains(Texts.UNREVIEWED);
    return text.isEmpty() ? "" : " -- " + clipped + (markCutOff ? " " + Texts.UNREVIEWED : "");
  }
}
