package dev.nl2sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.Conversation.Turn;
import dev.nl2sql.internal.json.AnswerParts;
import dev.nl2sql.internal.json.Json;
import java.util.ArrayList;
import java.util.List;

/** The stored form of a conversation. What is read is untrusted. */
final class ConversationJson {
  private static final int VERSION = 1;
  // Twenty full turns fit even when every character is written as a six-character escape.
  private static final int MAX_LENGTH = 2_500_000;

  private ConversationJson() {}

  static String write(Conversation conversation) {
    ObjectNode root = Json.mapper().createObjectNode().put("version", VERSION);
    ArrayNode turns = root.putArray("turns");
    for (Turn turn : conversation.turns()) {
      ObjectNode node = turns.addObject().put("question", turn.question());
      if (!turn.standalone().equals(turn.question())) {
        node.put("standalone", turn.standalone());
      }
      turn.sql().ifPresent(sql -> node.put("sql", sql));
      turn.clarification()
          .ifPresent(asked -> node.set("clarification", AnswerParts.clarification(asked)));
    }
    return root.toString();
  }

  static Conversation read(String json) {
    if (json.length() > MAX_LENGTH) {
      throw invalid("it is longer than " + MAX_LENGTH + " characters");
    }
    JsonNode root;
    try {
      root = Json.mapper().readTree(json);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("Not a conversation: it is not valid JSON", e);
    }
    JsonNode version = root.path("version");
    if (version.isInt() && version.intValue() > VERSION) {
      throw new IllegalArgumentException(
          "This conversation has version " + version + ", which needs a newer release of nl2sql");
    }
    if (!version.isInt() || version.intValue() != VERSION || !root.path("turns").isArray()) {
      throw invalid("it needs \"version\": 1 and a list of \"turns\"");
    }
    if (root.path("turns").size() > Conversation.MAX_TURNS) {
      throw invalid("it has more than " + Conversation.MAX_TURNS + " turns");
    }
    Conversation conversation = Conversation.empty();
    for (JsonNode node : root.path("turns")) {
      conversation = conversation.plus(turn(node));
    }
    return conversation;
  }

  private static Turn turn(JsonNode node) {
    Turn turn = Turn.of(text(node.path("question"), "question"));
    if (node.hasNonNull("standalone")) {
      turn = turn.withStandalone(text(node.path("standalone"), "standalone"));
    }
    if (node.hasNonNull("sql")) {
      turn = turn.withSql(text(node.path("sql"), "sql"));
    }
    if (node.hasNonNull("clarification")) {
      JsonNode asked = node.path("clarification");
      List<String> options = new ArrayList<>();
      asked.path("options").forEach(option -> options.add(text(option, "options")));
      turn =
          turn.withClarification(
              Clarification.of(text(asked.path("question"), "question"), options));
    }
    return turn;
  }

  private static String text(JsonNode node, String field) {
    if (!node.isTextual()) {
      throw invalid("\"" + field + "\" is not text");
    }
    return node.textValue();
  }

  private static IllegalArgumentException invalid(String cause) {
    return new IllegalArgumentException("Not a conversation: " + cause);
  }
}
