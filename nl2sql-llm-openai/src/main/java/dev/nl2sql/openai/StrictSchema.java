package dev.nl2sql.openai;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.http.internal.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells which schemas OpenAI's strict mode takes. It refuses a request with any other, such as one
 * with an optional property, so those are sent as not strict.
 */
final class StrictSchema {
  private static final List<String> UNSUPPORTED =
      List.of("allOf", "oneOf", "not", "if", "patternProperties", "uniqueItems", "prefixItems");

  private StrictSchema() {}

  static boolean accepts(JsonNode schema) {
    return schema.has("properties") && !schema.has("anyOf") && isStrict(schema);
  }

  private static boolean isStrict(JsonNode schema) {
    boolean typed = schema.has("type") || schema.has("anyOf") || schema.has("$ref");
    if (!typed || UNSUPPORTED.stream().anyMatch(schema::has)) {
      return false;
    }
    String type = schema.path("type").toString();
    if ((schema.has("properties") || type.contains("\"object\"")) && !isClosed(schema)) {
      return false;
    }
    if (type.contains("\"array\"") && !isStrict(schema.path("items"))) {
      return false;
    }
    return Stream.of("properties", "anyOf", "$defs", "definitions")
        .flatMap(keyword -> schema.path(keyword).valueStream())
        .allMatch(StrictSchema::isStrict);
  }

  /** Whether the object requires each of its properties and allows no other. */
  private static boolean isClosed(JsonNode schema) {
    Set<String> required = schema.path("required").valueStream().map(Json::text).collect(toSet());
    Set<String> declared =
        schema.path("properties").propertyStream().map(Map.Entry::getKey).collect(toSet());
    return !schema.path("additionalProperties").asBoolean(true) && required.equals(declared);
  }
}
