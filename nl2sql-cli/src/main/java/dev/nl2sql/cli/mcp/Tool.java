package dev.nl2sql.cli.mcp;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.scope.Scope;
import dev.nl2sql.internal.text.Texts;
import java.io.UncheckedIOException;
import java.util.function.BiFunction;

/**
 * A tool, apart from any generation of the protocol.
 *
 * @param definition as {@code tools/list} shows it
 * @param action takes arguments that the SDK has checked against the definition
 */
record Tool(ObjectNode definition, BiFunction<Scope, JsonNode, Outcome> action) {
  /** Defines a tool that only reads. The schemas are JSON Schemas of objects, less their type. */
  static Tool of(
      String name,
      String title,
      String description,
      String input,
      String output,
      BiFunction<Scope, JsonNode, Outcome> action) {
    ObjectNode definition =
        Json.mapper()
            .createObjectNode()
            .put("name", name)
            .put("title", title)
            .put("description", Texts.oneLine(description).strip());
    // An argument such as "role" must fail, and not seem to have had an effect.
    definition.set("inputSchema", schema(input).put("additionalProperties", false));
    definition.set("outputSchema", schema(output));
    definition
        .putObject("annotations")
        .put("readOnlyHint", true)
        .put("destructiveHint", false)
        .put("idempotentHint", true)
        .put("openWorldHint", false);
    return new Tool(definition, action);
  }

  String name() {
    return definition.path("name").asText();
  }

  private static ObjectNode schema(String json) {
    try {
      return Json.mapper().readValue(json, ObjectNode.class).put("type", "object");
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
