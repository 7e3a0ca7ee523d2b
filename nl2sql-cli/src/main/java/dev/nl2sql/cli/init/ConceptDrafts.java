package dev.nl2sql.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.internal.reply.ReplyText;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Drafts a graph of business concepts and their columns, a few tables at a time. */
final class ConceptDrafts {
  private static final int CHARACTERS_A_CALL = 4000;
  private static final int COLUMNS_A_PART = 80;
  private static final int EARLIER_NAMES_SHOWN = 100;
  private static final String INSTRUCTIONS =
      """
      You map a database to the concepts that business people talk about: the things and the \
      measures in these tables. Give each concept the columns that hold it, and its relations \
      to other concepts of your reply or to those known already.
      Reply with one JSON object:
      {"concepts": [{"name": "<concept>", "description": "<one short sentence>", \
      "aliases": ["<another word for it>"], "columns": ["<table>.<column>"], \
      "relations": [{"verb": "<verb>", "concept": "<the other concept's name>"}]}]}
      Spell tables and columns exactly as given.
      """;

  private record Concept(
      String name,
      String description,
      Set<String> aliases,
      Set<String> columns,
      Map<String, Set<String>> relations) {}

  private final Drafter drafter;
  private final Folder folder;
  private final Catalog catalog;
  private final SchemaText schema;
  private final Map<String, Concept> concepts = new LinkedHashMap<>();

  /** Asks nothing yet. */
  ConceptDrafts(Drafter drafter, Folder folder) {
    this.drafter = drafter;
    this.folder = folder;
    this.catalog = drafter.view().catalog();
    this.schema = new SchemaText(catalog);
  }

  /** Drafts the graph, unless there is a draft of it already. */
  void write(List<Table> tables) {
    folder.create(
        "drafts/concepts.yaml",
        () -> {
          List<String> batches = batches(tables);
          for (int i = 0; i < batches.size(); i++) {
            draft("concepts, part " + (i + 1) + " of " + batches.size(), batches.get(i));
          }
          return concepts.isEmpty() ? Optional.empty() : Optional.of(yaml());
        });
  }

  private List<String> batches(List<Table> tables) {
    List<String> batches = new ArrayList<>();
    for (Table table : tables) {
      int width = table.columns().size();
      for (int from = 0; from < width; from += COLUMNS_A_PART) {
        String part =
            schema.describe(
                table, table.columns().subList(from, Math.min(width, from + COLUMNS_A_PART)));
        int last = batches.size() - 1;
        if (last >= 0 && batches.get(last).length() + part.length() <= CHARACTERS_A_CALL) {
          batches.set(last, batches.get(last) + "\n\n" + part);
        } else {
          batches.add(part);
        }
      }
    }
    return batches;
  }

  private void draft(String item, String tables) {
    List<String> known =
        concepts.values().stream()
            .map(Concept::name)
            .skip(Math.max(0, concepts.size() - EARLIER_NAMES_SHOWN))
            .toList();
    String material =
        known.isEmpty() ? tables : tables + "\n\nKnown already: " + String.join(", ", known);
    drafter
        .ask(item, INSTRUCTIONS, material, form())
        .ifPresent(
            reply -> {
              boolean any = false;
              for (JsonNode concept : reply.path("concepts")) {
                any |= add(concept);
              }
              if (!any) {
                drafter.lose(item, "the reply had no concept with a real column.");
              }
            });
  }

  private static ReplySchema form() {
    ReplySchema relation = new ReplySchema().text("verb").text("concept");
    ReplySchema concept =
        new ReplySchema()
            .text("name")
            .text("description")
            .texts("aliases")
            .texts("columns")
            .objects("relations", relation);
    return new ReplySchema().objects("concepts", concept);
  }

  private boolean add(JsonNode reply) {
    String name = Drafter.text(reply.path("name"));
    List<String> columns = new ArrayList<>();
    for (JsonNode written : reply.path("columns")) {
      column(written.asText())
          .ifPresentOrElse(
              columns::add,
              () ->
                  drafter.tell(
                      "Left out " + ReplyText.line(written) + ": there is no such column."));
    }
    if (name.isEmpty() || columns.isEmpty()) {
      return false;
    }
    Concept concept =
        concepts.computeIfAbsent(
            key(name),
            unused ->
                new Concept(
                    name,
                    Drafter.text(reply.path("description")),
                    new LinkedHashSet<>(),
                    new LinkedHashSet<>(),
                    new LinkedHashMap<>()));
    concept.aliases().addAll(ReplyText.lines(reply.path("aliases")));
    concept.columns().addAll(columns);
    for (JsonNode relation : reply.path("relations")) {
      String verb = Drafter.text(relation.path("verb"));
      if (!verb.isEmpty()) {
        concept
            .relations()
            .computeIfAbsent(verb, unused -> new LinkedHashSet<>())
            .add(key(Drafter.text(relation.path("concept"))));
      }
    }
    return true;
  }

  /** Any dot may be the one between table and column, since either name may hold dots. */
  private Optional<String> column(String written) {
    for (int dot = written.indexOf('.'); dot >= 0; dot = written.indexOf('.', dot + 1)) {
      List<Table> tables = catalog.find(written.substring(0, dot));
      if (tables.size() == 1) {
        Table table = tables.get(0);
        Optional<String> found =
            table
                .column(written.substring(dot + 1))
                .map(column -> schema.name(table.name(), column.name()));
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  private String yaml() {
    Yaml yaml = Yaml.draft(1).key(0, "concepts");
    for (Concept concept : concepts.values()) {
      yaml.key(1, concept.name())
          .text(2, "description", concept.description())
          .list(2, "aliases", concept.aliases())
          .list(2, "columns", concept.columns())
          .key(2, "relations");
      concept
          .relations()
          .forEach(
              (verb, targets) ->
                  yaml.list(
                      3,
                      verb,
                      targets.stream()
                          .flatMap(target -> Optional.ofNullable(concepts.get(target)).stream())
                          .map(Concept::name)
                          .toList()));
    }
    return yaml.toString();
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
