package dev.nl2sql.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;

/** Fits a JSON Schema to the part of that language which the API can enforce. */
final class OutputSchema {
  /**
   * The API compiles a schema to a grammar, which each optional property about doubles. It takes up
   * to 24, but the call waits while it tries, and a prompt gets JSON well enough.
   */
  private static final int MAX_OPTIONAL = 8;

  /** Refused, and a reply is still of the right form without them. */
  private static final List<String> BOUNDS =
      List.of(
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "multipleOf",
          "minLength",
          "maxLength",
          "maxItems",
          "uniqueItems",
          "minProperties",
          "maxProperties");

  private int optional;
  private boolean fits = true;

  private OutputSchema() {}

  /**
   * Changes the schema to fit, or returns nothing if that would forbid what it is there to allow.
   */
  static Optional<ObjectNode> enforceable(ObjectNode schema) {
    var fitting = new OutputSchema();
    fitting.fit(schema);
    return fitting.fits && fitting.optional <= MAX_OPTIONAL
        ? Optional.of(schema)
        : Optional.empty();
  }

  private void fit(JsonNode node) {
    if (!(node instanceof ObjectNode schema)) {
      fits = false;
      return;
    }
    schema.remove(BOUNDS);
    if (schema.path("minItems").asInt() > 1) {
      schema.put("minItems", 1);
    }
    if (schema.has("oneOf") && !schema.has("anyOf")) {
      schema.set("anyOf", schema.remove("oneOf"));
    }
    JsonNode choices = schema.path("enum");
    if (!choices.isEmpty() && choices.valueStream().allMatch(JsonNode::isTextual)) {
      schema.putIfAbsent("type", schema.textNode("string"));
    }
    if (schema.has("properties") || schema.path("type").toString().contains("\"object\"")) {
      close(schema);
    }
    if (schema.has("items")) {
      fit(schema.path("items"));
    }
    for (String keyword : List.of("properties", "anyOf", "allOf", "$defs", "definitions")) {
      schema.path(keyword).forEach(this::fit);
    }
  }

  /** Every object must list its keys; one that is meant as a map could then only be empty. */
  private void close(ObjectNode schema) {
    JsonNode others = schema.path("additionalProperties");
    int listed = schema.path("properties").size();
    fits &= others.isMissingNode() ? listed > 0 : !others.asBoolean(true);
    schema.put("additionalProperties", false);
    optional += Math.max(0, listed - schema.path("required").size());
  }
}
