package dev.nl2sql.openai;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.http.internal.Json;
import java.util.List;
import java.util.Map;

/**
 * Carries reasoning and thought signatures from a reply to the next request: DeepSeek and Gemini
 * refuse a tool loop without them. Stored messages are untrusted, so only these fields go back.
 */
final class ProviderData {
  static final String MESSAGE = "openai.";

  static final List<String> FIELDS =
      List.of("reasoning_content", "reasoning", "reasoning_details", "extra_content");

  private ProviderData() {}

  static String ofCall(String id) {
    return "openai.call." + id + ".";
  }

  static void save(JsonNode from, String prefix, Map<String, String> data) {
    for (String field : FIELDS) {
      if (from.hasNonNull(field)) {
        data.put(prefix + field, from.get(field).toString());
      }
    }
  }

  static void restore(Map<String, String> data, String prefix, ObjectNode to) {
    for (String field : FIELDS) {
      JsonNode value = Json.parse(data.getOrDefault(prefix + field, ""));
      if (!value.isMissingNode()) {
        to.set(field, value);
      }
    }
  }
}
