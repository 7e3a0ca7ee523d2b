package dev.nl2sql.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Question;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.retrieval.KnowledgeHit;
import java.util.List;
import java.util.stream.Stream;

/** The tool that shows the user's glossary, documents and example queries. */
final class KnowledgeTool {
  private static final int RANKED = 10;
  private static final int LISTED = 50;

  private KnowledgeTool() {}

  static Tool find() {
    return Tool.of(
        "find_knowledge",
        "Find business knowledge",
        """
        Finds what the business has written down about a question: definitions of its terms, rules,
        documents and example queries. Without a question it gives an overview and lists them all.
        """,
        """
        {"properties": {
          "question": {"type": "string", "maxLength": %d,
            "description": "A question or a term, in English or Chinese."},
          %s}}
        """
            .formatted(Question.MAX_LENGTH, Page.OFFSET),
        Page.schemaOf("items"),
        KnowledgeTool::find);
  }

  private static Outcome find(Scope scope, JsonNode arguments) {
    BoundKnowledge knowledge = scope.view().knowledge();
    String question = arguments.path("question").asText("");
    ObjectNode json = Json.mapper().createObjectNode();
    if (question.isBlank()) {
      Page.putText(json, "businessOverview", knowledge.businessOverview());
      Page.putText(json, "warehouseOverview", knowledge.warehouseOverview());
      List<Item> all = knowledge.items();
      return new Outcome(
          Page.of(arguments, LISTED)
              .fill(json.put("total", all.size()), "items", all, KnowledgeTool::describe));
    }
    Page page = Page.of(arguments, RANKED);
    List<Item> found =
        Stream.concat(
                knowledge.terms().stream().filter(Term::isAlwaysOn),
                scope.searchKnowledge(question, page.offset() + RANKED + 1).stream()
                    .map(KnowledgeHit::item))
            .distinct()
            .toList();
    return new Outcome(page.fill(json, "items", found, KnowledgeTool::describe));
  }

  private static JsonNode describe(Item item) {
    ObjectNode node = Json.mapper().createObjectNode();
    Page.putText(node, "title", item.title());
    Page.putText(node, "text", item.text());
    return node;
  }
}
