package dev.nl2sql.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.access.AccessPolicy;
import dev.nl2sql.knowledge.Knowledge;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the schemas for editors in step with the loaders, by asking the loaders. */
class JsonSchemasTest {
  private final ObjectMapper json = new ObjectMapper();
  @TempDir Path folder;
  private JsonNode schema;
  private Consumer<Path> loader;
  private int objects;

  @Test
  void theKnowledgeSchemaHasTheLoadersKeysAndChoices() throws IOException {
    compare("/dev/nl2sql/knowledge/knowledge.schema.json", Knowledge::load);
  }

  @Test
  void thePolicySchemaHasTheLoadersKeys() throws IOException {
    compare("/dev/nl2sql/access/policy.schema.json", AccessPolicy::load);
  }

  private void compare(String resource, Consumer<Path> loading) throws IOException {
    try (InputStream in = Node.class.getResourceAsStream(resource)) {
      schema = json.readTree(in);
    }
    loader = loading;
    load(sample(schema, ""));
    compare(schema, UnaryOperator.identity());
    assertThat(objects).isEqualTo(1 + schema.get("definitions").size());
  }

  /** {@code inFile} puts a value of this part of the schema into an otherwise valid file. */
  private void compare(JsonNode reference, UnaryOperator<JsonNode> inFile) {
    JsonNode part = resolve(reference);
    if (part.has("properties")) {
      objects++;
      List<String> keys =
          part.get("properties").properties().stream().map(Map.Entry::getKey).toList();
      assertThatThrownBy(() -> load(inFile.apply(object(part).put("zzz", 1))))
          .hasMessageEndingWith("Allowed here: " + String.join(", ", keys) + ".");
      for (String key : keys) {
        JsonNode without = inFile.apply(object(part).without(key));
        if (part.path("required")
            .valueStream()
            .anyMatch(required -> required.asText().equals(key))) {
          assertThatThrownBy(() -> load(without))
              .hasMessageContaining(key.equals("tables") ? "table" : key);
        } else {
          load(without);
        }
        compare(
            part.get("properties").get(key), value -> inFile.apply(object(part).set(key, value)));
      }
    } else if (part.has("enum")) {
      String choices =
          String.join(", ", part.get("enum").valueStream().map(JsonNode::asText).toList());
      assertThatThrownBy(() -> load(inFile.apply(json.valueToTree("zzz"))))
          .hasMessageContaining("one of " + choices + ";");
    } else if (part.has("items")) {
      compare(part.get("items"), value -> inFile.apply(json.createArrayNode().add(value)));
    } else if (part.has("additionalProperties")) {
      compare(
          part.get("additionalProperties"),
          value -> inFile.apply(json.createObjectNode().set("x", value)));
    }
  }

  private ObjectNode object(JsonNode part) {
    ObjectNode object = json.createObjectNode();
    part.get("properties")
        .properties()
        .forEach(
            property ->
                object.set(property.getKey(), sample(property.getValue(), property.getKey())));
    return object;
  }

  private JsonNode sample(JsonNode reference, String text) {
    JsonNode part = resolve(reference);
    for (String given : List.of("/const", "/enum/0", "/examples/0", "/minimum")) {
      if (!part.at(given).isMissingNode()) {
        return part.at(given);
      }
    }
    if (part.has("properties")) {
      return object(part);
    }
    if (part.has("items")) {
      return json.createArrayNode().add(sample(part.get("items"), text));
    }
    if (part.has("additionalProperties")) {
      return json.createObjectNode().set("x", sample(part.get("additionalProperties"), text));
    }
    return json.valueToTree(part.path("type").asText().equals("boolean") ? true : text);
  }

  private JsonNode resolve(JsonNode part) {
    return part.has("$ref") ? schema.at(part.get("$ref").asText().substring(1)) : part;
  }

  private void load(JsonNode content) {
    try {
      loader.accept(Files.writeString(folder.resolve("file.json"), content.toString()));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
