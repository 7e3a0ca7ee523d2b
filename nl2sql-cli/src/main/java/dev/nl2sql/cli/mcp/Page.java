package dev.nl2sql.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Texts;
import java.util.List;
import java.util.function.Function;

/**
 * The part of a long list that one reply holds.
 *
 * @param length the most characters of the whole object
 */
record Page(int offset, int count, int length) {
  /** The schema of the argument that chooses a page. */
  static final String OFFSET =
      """
      "offset": {"type": "integer", "minimum": 0, "maximum": 1000000,
        "description": "The nextOffset of an earlier reply, to read on from there."}""";

  private static final int MAX_TEXT_LENGTH = 2_000;

  /** Room for the name of the list, and for nextOffset. */
  private static final int FRAME = 60;

  static Page of(JsonNode arguments, int count) {
    return new Page(arguments.path("offset").asInt(0), count, Outcome.MAX_LENGTH);
  }

  /** The output schema of a tool that gives one list. */
  static String schemaOf(String list) {
    return """
        {"properties": {
          "%s": {"type": "array", "items": {"type": "object"}},
          "total": {"type": "integer"},
          "warnings": {"type": "array", "items": {"type": "object"}},
          "nextOffset": {"type": "integer", "description": "Present if there are more."}}}
        """
        .formatted(list);
  }

  /** Adds a text of bounded length, unless it is empty. Half a value would escape masking. */
  static void putText(ObjectNode node, String name, String text) {
    if (!text.isBlank()) {
      node.put(name, Texts.clipWhole(text.strip(), MAX_TEXT_LENGTH));
    }
  }

  /** Adds the items that fit, and where to read on. One is always added, so that paging ends. */
  <T> ObjectNode fill(ObjectNode node, String name, List<T> items, Function<T, JsonNode> form) {
    ArrayNode shown = Json.mapper().createArrayNode();
    int room = length - FRAME - node.toString().length();
    int next = offset;
    while (next < items.size() && shown.size() < count) {
      JsonNode item = form.apply(items.get(next));
      room -= item.toString().length() + 1;
      if (room < 0 && !shown.isEmpty()) {
        break;
      }
      shown.add(item);
      next++;
    }
    node.set(name, shown);
    return next < items.size() ? node.put("nextOffset", next) : node;
  }
}
