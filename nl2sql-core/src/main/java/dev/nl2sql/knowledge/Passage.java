package dev.nl2sql.knowledge;

import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.TableName;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;

/**
 * A chunk of a document, titled with the headings above it. Once bound, its tables and columns are
 * those that it spells as code. Immutable.
 */
public final class Passage implements Item {
  private final String id;
  private final String title;
  private final String text;
  private final List<TableName> tables;
  private final List<ColumnName> columns;

  Passage(String title, String body) {
    this.title = title;
    this.text = title + "\n" + body;
    this.id = "passage:" + UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8));
    this.tables = List.of();
    this.columns = List.of();
  }

  Passage(Passage unbound, List<TableName> tables, List<ColumnName> columns) {
    this.id = unbound.id;
    this.title = unbound.title;
    this.text = unbound.text;
    this.tables = List.copyOf(tables);
    this.columns = List.copyOf(columns);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public Kind kind() {
    return Kind.PASSAGE;
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public List<TableName> tables() {
    return tables;
  }

  @Override
  public List<ColumnName> columns() {
    return columns;
  }

  @Override
  public String toString() {
    return "Passage[" + title + "]";
  }
}
