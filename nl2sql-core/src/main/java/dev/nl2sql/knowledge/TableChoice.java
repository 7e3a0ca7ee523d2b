package dev.nl2sql.knowledge;

import dev.nl2sql.internal.files.Location;
import dev.nl2sql.sql.TableName;
import java.util.List;

/** An example of which tables answer a question, for retrieval to follow. Immutable. */
public final class TableChoice {
  private final String question;
  private final List<TableName> tables;
  private final Location location;

  TableChoice(String question, List<TableName> tables, Location location) {
    if (tables.isEmpty()) {
      throw new IllegalArgumentException("A table choice needs at least one table");
    }
    this.question = Names.required(question, "A table choice's question");
    this.tables = List.copyOf(tables);
    this.location = location;
  }

  /** Returns a choice of one or more tables, written as "table" or "schema.table". */
  public static TableChoice of(String question, String... tables) {
    return of(question, Names.tables(List.of(tables)));
  }

  /** Returns a choice of one or more tables. */
  public static TableChoice of(String question, List<TableName> tables) {
    return new TableChoice(question, tables, Location.CODE);
  }

  /** The question. */
  public String question() {
    return question;
  }

  /** The tables that answer it. */
  public List<TableName> tables() {
    return tables;
  }

  Location location() {
    return location;
  }

  @Override
  public String toString() {
    return "TableChoice[" + question + ", " + tables + "]";
  }
}
