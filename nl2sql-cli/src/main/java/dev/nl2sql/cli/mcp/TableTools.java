package dev.nl2sql.cli.mcp;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.internal.text.Texts;
import dev.nl2sql.knowledge.ColumnNotes;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ColumnName;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.util.List;
import java.util.Optional;

/** The tools that show the user's catalog. Names are given as SQL must spell them. */
final class TableTools {
  private static final int RANKED = 10;
  private static final int LISTED = 100;
  private static final int MAX_DESCRIBED = 8;
  private static final int MAX_PURPOSE_LENGTH = 200;

  private TableTools() {}

  static Tool find() {
    return Tool.of(
        "find_tables",
        "Find tables",
        """
        Finds the tables that bear on a question or on a few words, best first. Without a question
        it lists all tables. Follow it with describe_tables.
        """,
        """
        {"properties": {
          "question": {"type": "string", "maxLength": %d,
            "description": "What you want to know, in English or Chinese."},
          %s}}
        """
            .formatted(Question.MAX_LENGTH, Page.OFFSET),
        Page.schemaOf("tables"),
        TableTools::find);
  }

  static Tool describe() {
    return Tool.of(
        "describe_tables",
        "Describe tables",
        """
        Gives the columns, types, keys and notes of tables, with the rules that queries on them must
        obey. If a table comes with a nextOffset, it has more columns: ask for it alone with that
        offset.
        """,
        """
        {"required": ["tables"], "properties": {
          "tables": {"type": "array", "minItems": 1, "maxItems": %d,
            "items": {"type": "string", "maxLength": 500},
            "description": "Names as find_tables gives them."},
          %s}}
        """
            .formatted(MAX_DESCRIBED, Page.OFFSET),
        """
        {"properties": {"tables": {"type": "array", "items": {"type": "object"}}}}
        """,
        TableTools::describe);
  }

  private static Outcome find(Scope scope, JsonNode arguments) {
    UserView view = scope.view();
    String question = arguments.path("question").asText("");
    ObjectNode json = Json.mapper().createObjectNode();
    if (question.isBlank()) {
      List<Table> all = view.catalog().tables();
      return new Outcome(
          Page.of(arguments, LISTED)
              .fill(json.put("total", all.size()), "tables", all, t -> outline(t.name(), view)));
    }
    Page page = Page.of(arguments, RANKED);
    List<RankedTable> ranked = scope.tables(question, page.offset() + RANKED + 1);
    if (ranked.stream().noneMatch(table -> table.score() > 0)) {
      // Retrieval then offers the best connected tables, which must not pass for matches.
      json.put(
          "note",
          "No table matches, so any that are listed are a guess. Try other words, or leave out the"
              + " question.");
    }
    return new Outcome(
        page.fill(
            json,
            "tables",
            ranked,
            table -> {
              ObjectNode node = outline(table.name(), view);
              Page.putText(node, "reason", table.reason());
              return node;
            }));
  }

  private static ObjectNode outline(TableName name, UserView view) {
    ObjectNode node = Json.mapper().createObjectNode().put("name", spelled(name, view));
    view.knowledge()
        .table(name)
        .map(TableNotes::purpose)
        .filter(purpose -> !purpose.isBlank())
        .or(() -> view.catalog().table(name).map(Table::comment))
        .ifPresent(
            about -> Page.putText(node, "purpose", Texts.clipWhole(about, MAX_PURPOSE_LENGTH)));
    return node;
  }

  private static Outcome describe(Scope scope, JsonNode arguments) {
    UserView view = scope.view();
    JsonNode names = arguments.path("tables");
    Page page =
        new Page(
            arguments.path("offset").asInt(0),
            Integer.MAX_VALUE,
            Outcome.MAX_LENGTH / names.size() - 20);
    ObjectNode json = Json.mapper().createObjectNode();
    ArrayNode described = json.putArray("tables");
    for (JsonNode name : names) {
      List<Table> found = view.catalog().find(name.asText());
      if (found.size() != 1) {
        return Outcome.failed(notOne(name.asText(), found, view));
      }
      described.add(describe(found.get(0), page, view));
    }
    return new Outcome(json);
  }

  private static Problem notOne(String name, List<Table> found, UserView view) {
    return Problem.of(
        ProblemCode.UNKNOWN_TABLE,
        found.isEmpty()
            ? "There is no table '%s'. Use find_tables, or list_metrics for a dataset."
                .formatted(name)
            : found.stream()
                .map(table -> spelled(table.name(), view))
                .collect(joining(", ", "'" + name + "' could be any of ", ".")));
  }

  private static ObjectNode describe(Table table, Page page, UserView view) {
    ObjectNode node = Json.mapper().createObjectNode().put("name", spelled(table.name(), view));
    if (table.isView()) {
      node.put("view", true);
    }
    Page.putText(node, "comment", table.comment());
    Page.putText(
        node, "notes", view.knowledge().table(table.name()).map(TableNotes::text).orElse(""));
    Page.putText(node, "primaryKey", spelled(table.primaryKey(), view));
    Page.putText(
        node,
        "foreignKeys",
        table.foreignKeys().stream().map(key -> spelled(key, view)).collect(joining("; ")));
    return page.fill(node, "columns", table.columns(), column -> describe(table, column, view));
  }

  private static ObjectNode describe(Table table, Column column, UserView view) {
    ColumnName name = new ColumnName(table.name(), column.name());
    Optional<ColumnNotes> notes = view.knowledge().column(name);
    ObjectNode node =
        Json.mapper().createObjectNode().put("name", view.dialect().identifier(column.name()));
    Page.putText(node, "type", column.type() + (column.isNullable() ? "" : " NOT NULL"));
    Page.putText(node, "comment", column.comment());
    Page.putText(node, "notes", notes.map(ColumnNotes::text).orElse(""));
    if (notes.filter(ColumnNotes::isSensitive).isPresent()) {
      node.put("sensitive", true);
    }
    return view.isMasked(name) ? node.put("masked", true) : node;
  }

  private static String spelled(ForeignKey key, UserView view) {
    return "(%s) REFERENCES %s (%s)"
        .formatted(
            spelled(key.columns(), view),
            spelled(key.target(), view),
            spelled(key.targetColumns(), view));
  }

  private static String spelled(List<String> columns, UserView view) {
    return columns.stream().map(view.dialect()::identifier).collect(joining(", "));
  }

  private static String spelled(TableName table, UserView view) {
    return view.dialect().tableName(table, view.catalog());
  }
}
