package dev.nl2sql.assistant.internal.agent;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.nl2sql.internal.json.Json;
import dev.nl2sql.internal.text.Texts;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A call's arguments, checked against the tool's schema and with their keys in order. */
final class Arguments {
  private static final int MAX_LENGTH = 100_000;
  private static final int MAX_DEPTH = 20;
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}(\\.\\d{1,18})?");

  private final JsonNode values;

  private Arguments(JsonNode values) {
    this.values = values;
  }

  /**
   * Checks types, required and unknown properties, enums and ranges. A number in quotes and a lone
   * item for a list are what small models write, and mean one thing, so they are taken.
   */
  static Arguments of(String json, String schema) {
    return of(json, schema, false);
  }

  /** Reads a saved call, which may have parameters that the model is not offered. */
  static Arguments ofRecipe(String json, String schema) {
    return of(json, schema, true);
  }

  private static Arguments of(String json, String schema, boolean open) {
    if (json.length() > MAX_LENGTH) {
      throw new Mistake("The arguments are longer than " + MAX_LENGTH + " characters.");
    }
    try {
      JsonNode values = Json.mapper().readTree(json.isBlank() ? "{}" : json);
      if (values.isObject()) {
        ObjectNode expected = Json.mapper().readValue(schema, ObjectNode.class);
        return new Arguments(
            checked(
                values,
                open ? expected.put("additionalProperties", true) : expected,
                "arguments",
                0));
      }
    } catch (JsonProcessingException | NumberFormatException notJson) {
      // The advice is the same as for JSON of another shape.
    }
    throw new Mistake("The arguments must be one JSON object that fits " + schema);
  }

  String json() {
    return values.toString();
  }

  JsonNode node() {
    return values;
  }

  String text(String name) {
    return optional(name).orElseThrow(() -> new Mistake("Give " + name + "."));
  }

  Optional<String> optional(String name) {
    return Optional.of(values.path(name).asText("").strip()).filter(text -> !text.isEmpty());
  }

  List<String> texts(String name) {
    return values.path(name).valueStream().map(JsonNode::asText).toList();
  }

  /** Returns these arguments with every text in them changed. */
  Arguments withTexts(UnaryOperator<String> change) {
    return new Arguments(changed(values, change));
  }

  private static JsonNode changed(JsonNode value, UnaryOperator<String> change) {
    if (value.isObject()) {
      ObjectNode copy = Json.mapper().createObjectNode();
      value
          .properties()
          .forEach(field -> copy.set(field.getKey(), changed(field.getValue(), change)));
      return copy;
    }
    if (value.isArray()) {
      return Json.mapper()
          .createArrayNode()
          .addAll(value.valueStream().map(item -> changed(item, change)).toList());
    }
    return value.isTextual() ? TextNode.valueOf(change.apply(value.asText())) : value;
  }

  private static JsonNode checked(JsonNode given, JsonNode schema, String name, int depth) {
    if (depth > MAX_DEPTH) {
      throw new Mistake("The arguments are nested too deeply.");
    }
    String type = schema.path("type").asText("");
    JsonNode value = coerced(given, type);
    if (!isOf(value, type)) {
      throw new Mistake(name + " must be of type " + type + ".");
    }
    if (schema.has("enum") && schema.get("enum").valueStream().noneMatch(value::equals)) {
      throw new Mistake(name + " must be one of " + schema.get("enum") + ".");
    }
    if (value.isNumber()) {
      checkRange(value.decimalValue(), schema, name);
    }
    if (value.isArray()) {
      return Json.mapper()
          .createArrayNode()
          .addAll(
              value
                  .valueStream()
                  .map(item -> checked(item, schema.path("items"), "Each of " + name, depth + 1))
                  .toList());
    }
    return value.isObject() ? object(value, schema, depth) : value;
  }

  private static void checkRange(BigDecimal number, JsonNode schema, String name) {
    if (Math.abs((long) number.scale()) > 300) {
      throw new Mistake(name + " is out of range.");
    }
    if (schema.has("minimum") && number.compareTo(schema.get("minimum").decimalValue()) < 0) {
      throw new Mistake(name + " must be at least " + schema.get("minimum") + ".");
    }
    if (schema.has("maximum") && number.compareTo(schema.get("maximum").decimalValue()) > 0) {
      throw new Mistake(name + " must be at most " + schema.get("maximum") + ".");
    }
  }

  private static JsonNode object(JsonNode value, JsonNode schema, int depth) {
    JsonNode properties = schema.path("properties");
    JsonNode others = schema.path("additionalProperties");
    boolean closed =
        others.isMissingNode() ? properties.isObject() : others.isBoolean() && !others.asBoolean();
    Map<String, JsonNode> sorted = new TreeMap<>();
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      String key = field.getKey();
      if (closed && !properties.has(key)) {
        throw new Mistake(
            "There is no parameter %s. There are: %s."
                .formatted(
                    Texts.clip(key, 40),
                    properties.propertyStream().map(Map.Entry::getKey).collect(joining(", "))));
      }
      JsonNode expected = properties.has(key) ? properties.get(key) : others;
      if (!field.getValue().isNull() || !expected.path("type").isTextual()) {
        sorted.put(key, checked(field.getValue(), expected, key, depth + 1));
      }
    }
    for (JsonNode required : schema.path("required")) {
      if (!sorted.containsKey(required.asText())) {
        throw new Mistake("Give " + required.asText() + ".");
      }
    }
    return Json.mapper().createObjectNode().setAll(sorted);
  }

  private static JsonNode coerced(JsonNode value, String type) {
    if (type.equals("array") && value.isTextual()) {
      return Json.mapper().createArrayNode().add(value);
    }
    if (type.equals("string") && value.isNumber()) {
      return TextNode.valueOf(value.asText());
    }
    if ((type.equals("integer") || type.equals("number"))
        && value.isTextual()
        && NUMBER.matcher(value.asText()).matches()) {
      return value.asText().contains(".")
          ? DecimalNode.valueOf(new BigDecimal(value.asText()))
          : LongNode.valueOf(Long.parseLong(value.asText()));
    }
    return value;
  }

  private static boolean isOf(JsonNode value, String type) {
    return switch (type) {
      case "string" -> value.isTextual();
      case "integer" -> value.canConvertToExactIntegral();
      case "number" -> value.isNumber();
      case "boolean" -> value.isBoolean();
      case "array" -> value.isArray();
      case "object" -> value.isObject();
      default -> true;
    };
  }
}
