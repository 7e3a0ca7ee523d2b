package dev.nl2sql.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.Message.Role;
import dev.nl2sql.model.Tool;
import dev.nl2sql.model.ToolCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes the tools, system prompt and messages of one request. The API is stricter than others
 * about them, and an exchange may have begun with another provider.
 */
final class PromptWriter {
  /** The API refuses a blank text, and a turn without content. */
  private static final String BLANK = "(empty)";

  private final ObjectNode body;
  private final PromptCache cache;
  private final boolean echoesThinking;
  private final Map<String, String> latestIds = new HashMap<>();
  private final Set<String> usedIds = new HashSet<>();

  PromptWriter(ObjectNode body, PromptCache cache, boolean echoesThinking) {
    this.body = body;
    this.cache = cache;
    this.echoesThinking = echoesThinking;
  }

  void write(List<Tool> tools, List<Message> messages) {
    // The cache is of prefixes, in this order: one mark on the last shared block covers them all.
    ObjectNode lastShared = null;
    for (Tool tool : tools) {
      lastShared = body.withArrayProperty("tools").addObject();
      ObjectNode schema = Json.schema(tool.parameters(), "tool " + tool.name());
      schema.putIfAbsent("type", schema.textNode("object"));
      lastShared.put("name", tool.name()).put("description", tool.description());
      lastShared.set("input_schema", schema);
    }
    boolean onlySystem = messages.stream().allMatch(message -> message.role() == Role.SYSTEM);
    ArrayNode turns = body.arrayNode();
    for (Message message : messages) {
      if (message.role() != Role.SYSTEM || onlySystem) {
        add(message, turns, !tools.isEmpty());
      } else if (!message.text().isBlank()) {
        ObjectNode block = text(message.text());
        body.withArrayProperty("system").add(block);
        lastShared = turns.isEmpty() ? block : lastShared;
      }
    }
    body.set("messages", turns);
    if (lastShared != null) {
      markForCaching(lastShared);
    }
    // Each step of a tool loop reads the whole of the step before.
    JsonNode lastTurn = turns.path(turns.size() - 1);
    if (!tools.isEmpty() && Json.text(lastTurn.path("role")).equals("user")) {
      JsonNode content = lastTurn.path("content");
      markForCaching((ObjectNode) content.path(content.size() - 1));
    }
  }

  private void markForCaching(ObjectNode block) {
    if (cache != PromptCache.OFF) {
      ObjectNode control = block.putObject("cache_control").put("type", "ephemeral");
      if (cache == PromptCache.ONE_HOUR) {
        control.put("ttl", "1h");
      }
    }
  }

  /** Neighbours of one role share a turn: the results of parallel calls must come together. */
  private void add(Message message, ArrayNode turns, boolean inToolLoop) {
    String role = message.role() == Role.ASSISTANT ? "assistant" : "user";
    JsonNode last = turns.path(turns.size() - 1);
    ArrayNode content =
        Json.text(last.path("role")).equals(role)
            ? (ArrayNode) last.path("content")
            : turns.addObject().put("role", role).putArray("content");
    switch (message.role()) {
      case SYSTEM, USER -> content.add(text(message.text()));
      case ASSISTANT -> content.addAll(assistant(message, inToolLoop));
      case TOOL -> {
        // Results must come before any text of their turn.
        int results = (int) content.valueStream().filter(block -> block.has("tool_use_id")).count();
        content
            .insertObject(results)
            .put("type", "tool_result")
            .put("tool_use_id", latestIds.getOrDefault(message.toolCallId(), message.toolCallId()))
            .put("content", message.text().isBlank() ? BLANK : message.text());
      }
    }
  }

  private List<ObjectNode> assistant(Message message, boolean inToolLoop) {
    List<ObjectNode> blocks = new ArrayList<>();
    if (!message.text().isBlank() || message.toolCalls().isEmpty()) {
      blocks.add(text(message.text()));
    }
    for (ToolCall call : message.toolCalls()) {
      JsonNode input = Json.parse(call.arguments());
      ObjectNode block = Json.object().put("type", "tool_use").put("id", newId(call.id()));
      block.put("name", call.name()).set("input", input.isObject() ? input : Json.object());
      blocks.add(block);
    }
    return echoesThinking && (inToolLoop || !message.toolCalls().isEmpty())
        ? ThinkingBlocks.restore(message.providerData(), blocks)
        : blocks;
  }

  /** Other providers' ids may repeat from turn to turn, or hold characters that are refused. */
  private String newId(String given) {
    String id = given.isEmpty() ? "call" : given.replaceAll("[^\\w-]", "_");
    while (!usedIds.add(id)) {
      id += "_" + usedIds.size();
    }
    latestIds.put(given, id);
    return id;
  }

  private static ObjectNode text(String text) {
    return Json.object().put("type", "text").put("text", text.isBlank() ? BLANK : text);
  }
}
