package dev.nl2sql.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.http.internal.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Carries thinking from a reply to the next request: a tool loop must send it back unchanged and in
 * its place. Stored messages are untrusted, so only the fields of such blocks go back.
 */
final class ThinkingBlocks {
  private static final String KEY = "anthropic.thinking";
  private static final String POSITION = "position";

  private final ArrayNode saved = Json.object().arrayNode();

  /**
   * Keeps the block if it is thinking.
   *
   * @param position how many blocks of the message, with its text as one, come before it
   */
  void keep(JsonNode block, int position) {
    copy(block).ifPresent(copy -> saved.add(copy.put(POSITION, position)));
  }

  Map<String, String> asProviderData() {
    return saved.isEmpty() ? Map.of() : Map.of(KEY, saved.toString());
  }

  /** Returns the blocks with the thinking among them. A message may not end with it. */
  static List<ObjectNode> restore(Map<String, String> providerData, List<ObjectNode> blocks) {
    JsonNode saved = Json.parse(providerData.getOrDefault(KEY, ""));
    List<ObjectNode> all = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      for (JsonNode thought : saved) {
        if (Math.min(thought.path(POSITION).asInt(), blocks.size() - 1) == i) {
          copy(thought).ifPresent(all::add);
        }
      }
      all.add(blocks.get(i));
    }
    return all;
  }

  static boolean areIn(JsonNode turns) {
    return turns
        .valueStream()
        .flatMap(turn -> turn.path("content").valueStream())
        .anyMatch(block -> copy(block).isPresent());
  }

  private static Optional<ObjectNode> copy(JsonNode block) {
    String type = Json.text(block.path("type"));
    ObjectNode copy = Json.object().put("type", type);
    return switch (type) {
      case "thinking" ->
          Optional.of(
              copy.put("thinking", Json.text(block.path("thinking")))
                  .put("signature", Json.text(block.path("signature"))));
      case "redacted_thinking" -> Optional.of(copy.put("data", Json.text(block.path("data"))));
      default -> Optional.empty();
    };
  }
}
