package dev.nl2sql.benchmarks.conversation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.nl2sql.assistant.Dialogue;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * A message with the route that suits it.
 *
 * @param label a route in lower case, or "unclear" if the router should ask back
 */
record LabelledMessage(String language, String label, String text, Dialogue before) {
  static List<LabelledMessage> all() throws IOException {
    List<LabelledMessage> messages = new ArrayList<>();
    ArrayNode earlier = JsonNodeFactory.instance.arrayNode();
    String language = "";
    for (String line : lines()) {
      String[] parts = line.split(" \\| ", -1);
      if (line.startsWith("[")) {
        language = line.substring(1, line.length() - 1);
      } else if (line.startsWith("> ")) {
        earlier
            .addObject()
            .put("route", parts[0].substring(2))
            .put("message", parts[1])
            .put("summary", parts[2]);
      } else if (!line.startsWith("#")) {
        Dialogue before = Dialogue.fromJson("{\"version\":1,\"messages\":" + earlier + "}");
        messages.add(new LabelledMessage(language, parts[0], parts[1], before));
        earlier.removeAll();
      }
    }
    return messages;
  }

  private static List<String> lines() throws IOException {
    try (InputStream in =
        requireNonNull(LabelledMessage.class.getResourceAsStream("routing.txt"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
    }
  }
}
