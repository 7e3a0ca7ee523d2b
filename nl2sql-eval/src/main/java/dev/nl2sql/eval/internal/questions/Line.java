package dev.nl2sql.eval.internal.questions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.nl2sql.internal.files.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** One record of a file, by the {@linkplain Field#key keys} of its fields, or why it is none. */
record Line(Location location, Map<String, JsonNode> fields, String fault) {
  static Line bad(Location location, String fault) {
    return new Line(location, Map.of(), fault);
  }

  static Line of(Location location, JsonNode object) {
    if (!object.isObject()) {
      return bad(location, "this is not a JSON object.");
    }
    Map<String, JsonNode> fields = new HashMap<>();
    object.properties().forEach(field -> fields.put(Field.key(field.getKey()), field.getValue()));
    return new Line(location, fields, "");
  }

  void requireSound() {
    if (!fault.isEmpty()) {
      throw location.error(fault);
    }
  }

  /** Passes over objects: Spider's "sql" is a parse tree, and its text is in "query". */
  JsonNode value(Field field) {
    for (String key : field.keys()) {
      JsonNode value = fields.get(key);
      if (value != null && !value.isNull() && !value.isObject()) {
        return value;
      }
    }
    return MissingNode.getInstance();
  }

  String text(Field field) {
    return textOf(field, value(field));
  }

  /** A list, or one text. */
  List<String> texts(Field field) {
    JsonNode value = value(field);
    return (value.isArray() ? value.valueStream() : Stream.of(value))
        .map(item -> textOf(field, item))
        .filter(text -> !text.isEmpty())
        .toList();
  }

  boolean flag(Field field, boolean byDefault) {
    return switch (text(field).toLowerCase(Locale.ROOT)) {
      case "" -> byDefault;
      case "true", "yes", "y", "1", "是" -> true;
      case "false", "no", "n", "0", "否" -> false;
      default -> throw location.error(field.title() + " must be true or false.");
    };
  }

  private String textOf(Field field, JsonNode value) {
    if (value.isContainerNode()) {
      throw location.error(field.title() + " must be text.");
    }
    return value.asText("").strip();
  }
}
