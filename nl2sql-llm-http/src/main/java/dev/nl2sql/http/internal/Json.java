package dev.nl2sql.http.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** JSON without exceptions: the parser's messages quote their input, which may hold a key. */
public final class Json {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static JsonNode of(Object value) {
    return MAPPER.valueToTree(value);
  }

  /** Returns a missing node if {@code text} is not JSON. */
  public static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  /** Returns "" for anything but a string. */
  public static String text(JsonNode node) {
    return node.isTextual() ? node.textValue() : "";
  }

  /** Returns 0 for anything but a positive number. Bounded, so that a sum cannot overflow. */
  public static long count(JsonNode node) {
    return Math.min(Math.max(0, node.asLong()), Integer.MAX_VALUE);
  }

  /** Reads the JSON Schema that a caller gave for {@code owner}. */
  public static ObjectNode schema(String text, String owner) {
    if (!(parse(text) instanceof ObjectNode schema)) {
      throw new IllegalArgumentException("The JSON Schema of " + owner + " is not a JSON object");
    }
    return schema;
  }
}
