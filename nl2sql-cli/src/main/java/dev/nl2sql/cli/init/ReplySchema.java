package dev.nl2sql.cli.init;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** The JSON Schema of a reply's object. Small models keep to a form only if it is enforced. */
final class ReplySchema {
  private final ObjectNode schema = type("object").put("additionalProperties", false);

  ReplySchema text(String name) {
    return field(name, type("string"));
  }

  ReplySchema choice(String name, List<String> choices) {
    ObjectNode choice = type("string");
    choices.forEach(choice.putArray("enum")::add);
    return field(name, choice);
  }

  ReplySchema texts(String name) {
    return field(name, type("array").set("items", type("string")));
  }

  ReplySchema object(String name, ReplySchema fields) {
    return field(name, fields.schema);
  }

  ReplySchema objects(String name, ReplySchema fields) {
    return field(name, type("array").set("items", fields.schema));
  }

  private ReplySchema field(String name, ObjectNode type) {
    schema.withObjectProperty("properties").set(name, type);
    schema.withArrayProperty("required").add(name);
    return this;
  }

  private static ObjectNode type(String type) {
    return JsonNodeFactory.instance.objectNode().put("type", type);
  }

  /** The field by which the object is found in a reply. */
  String firstField() {
    return schema.path("required").path(0).asText();
  }

  @Override
  public String toString() {
    return schema.toString();
  }
}
