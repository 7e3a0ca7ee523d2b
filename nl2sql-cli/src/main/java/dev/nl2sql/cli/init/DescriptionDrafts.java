package dev.nl2sql.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.internal.reply.ReplyText;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Drafts what each table and column means: a file for each table. */
final class DescriptionDrafts {
  private static final int COLUMNS_A_CALL = 40;
  private static final List<String> KINDS = List.of("fact", "dimension");
  private static final String INSTRUCTIONS =
      """
      You write a data dictionary. Describe the table for a business reader, in short phrases. \
      Say only what its names, types, keys and comments support; write "" where you would have to guess.
      Reply with one JSON object:
      {"purpose": "<what the table holds>", "grain": "<what one row stands for>", \
      "kind": "<fact or dimension>", "aliases": ["<another name for the table>"], \
      "columns": {"<column name, exactly as given>": "<its meaning>"}}
      A fact table records events or measurements; a dimension table describes things.
      """;

  private final Drafter drafter;
  private final Folder folder;
  private final SchemaText schema;

  /** Asks nothing yet. */
  DescriptionDrafts(Drafter drafter, Folder folder) {
    this.drafter = drafter;
    this.folder = folder;
    this.schema = new SchemaText(drafter.view().catalog());
  }

  /** Drafts the tables that have no draft yet, so that an interrupted run can be resumed. */
  void write(List<Table> tables) {
    for (Table table : tables) {
      folder.create("drafts/tables/" + schema.fileName(table.name()), () -> draft(table));
    }
  }

  private Optional<String> draft(Table table) {
    String name = schema.name(table.name());
    String item = "the description of " + name;
    JsonNode first = null;
    Map<String, String> meanings = new LinkedHashMap<>();
    List<Column> columns = table.columns();
    for (int from = 0; from < columns.size(); from += COLUMNS_A_CALL) {
      List<Column> part = columns.subList(from, Math.min(columns.size(), from + COLUMNS_A_CALL));
      Optional<JsonNode> reply =
          drafter.ask(item, INSTRUCTIONS, schema.describe(table, part), form(part));
      if (reply.isPresent()) {
        first = first == null ? reply.get() : first;
        readColumns(table, reply.get().path("columns"), meanings);
      }
    }
    if (first == null || drafter.failure().isPresent()) {
      return Optional.empty();
    }
    String purpose = Drafter.text(first.path("purpose"));
    if (purpose.isEmpty() && meanings.isEmpty()) {
      drafter.lose(item, "the reply said nothing.");
      return Optional.empty();
    }
    String kind = Drafter.text(first.path("kind")).toLowerCase(Locale.ROOT);
    Yaml yaml =
        Yaml.draft(2)
            .key(0, "tables")
            .key(1, name)
            .text(2, "purpose", table.comment().isBlank() ? purpose : "")
            .text(2, "grain", Drafter.text(first.path("grain")))
            .text(2, "kind", KINDS.contains(kind) ? kind : "")
            .list(
                2,
                "aliases",
                ReplyText.lines(first.path("aliases")).stream()
                    .filter(alias -> !alias.equalsIgnoreCase(name))
                    .toList())
            .key(2, "columns");
    meanings.forEach((column, meaning) -> yaml.text(3, column, meaning));
    return Optional.of(yaml.toString());
  }

  private static ReplySchema form(List<Column> columns) {
    ReplySchema meanings = new ReplySchema();
    columns.forEach(column -> meanings.text(column.name()));
    return new ReplySchema()
        .text("purpose")
        .text("grain")
        .choice("kind", KINDS)
        .texts("aliases")
        .object("columns", meanings);
  }

  /** The database's own comments stand: a draft of the same field would conflict once accepted. */
  private void readColumns(Table table, JsonNode columns, Map<String, String> meanings) {
    for (Map.Entry<String, JsonNode> entry : columns.properties()) {
      Optional<Column> column = table.column(entry.getKey());
      String meaning = Drafter.text(entry.getValue());
      if (column.isEmpty()) {
        drafter.tell("Left out " + entry.getKey() + ": " + table.name() + " has no such column.");
      } else if (!meaning.isEmpty() && column.get().comment().isBlank()) {
        meanings.putIfAbsent(column.get().name(), meaning);
      }
    }
  }
}
