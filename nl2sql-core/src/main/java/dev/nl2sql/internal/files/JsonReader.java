package dev.nl2sql.internal.files;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads JSON into nodes, with the comments and trailing commas that editors let people write. */
final class JsonReader {
  private final Path file;
  private final JsonParser parser;

  private JsonReader(Path file, JsonParser parser) {
    this.file = file;
    this.parser = parser;
  }

  static Node read(Path file, String content) {
    JsonFactory factory =
        JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();
    try (JsonParser parser = factory.createParser(content)) {
      JsonReader reader = new JsonReader(file, parser);
      if (parser.nextToken() == null) {
        return Node.scalar(Node.Shape.NULL, "", Location.of(file, 1));
      }
      Node root = reader.value(0);
      if (parser.nextToken() != null) {
        throw reader.here().error("more follows the end of the JSON value. A file holds one.");
      }
      return root;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String cause = e.getOriginalMessage().replaceAll("\\[Source: [^;]*; ([^\\]]*)]", "$1");
      throw Location.of(file, at == null ? 1 : Math.max(1, at.getLineNr()))
          .error("this is not valid JSON: " + cause);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Node value(int depth) throws IOException {
    Location at = here();
    Node.checkDepth(depth, at);
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, Node> entries = new LinkedHashMap<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        Location keyAt = here();
        parser.nextToken();
        Node.put(entries, key, keyAt, value(depth + 1));
      }
      return Node.mapping(entries, at);
    }
    if (token == JsonToken.START_ARRAY) {
      List<Node> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(depth + 1));
      }
      return Node.list(items, at);
    }
    if (token == JsonToken.VALUE_NULL) {
      return Node.scalar(Node.Shape.NULL, "", at);
    }
    return Node.scalar(
        token == JsonToken.VALUE_STRING ? Node.Shape.TEXT : Node.Shape.LITERAL,
        parser.getText(),
        at);
  }

  private Location here() {
    return Location.of(file, parser.currentTokenLocation().getLineNr());
  }
}
