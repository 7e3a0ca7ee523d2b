package dev.nl2sql.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.http.internal.ReplyAssembler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds up the events of a streamed message. Those of kinds that it does not know are skipped. */
final class EventAssembler implements ReplyAssembler {
  private final Consumer<String> receiver;
  private final List<Block> blocks = new ArrayList<>();
  private final Map<Integer, Block> byIndex = new HashMap<>();
  private final ObjectNode ending = Json.object();
  private final ObjectNode usage = Json.object();
  private @Nullable Block lastText;
  private boolean stopped;

  EventAssembler(Consumer<String> receiver) {
    this.receiver = receiver;
  }

  @Override
  public boolean add(JsonNode event) {
    int index = event.path("index").asInt();
    switch (Json.text(event.path("type"))) {
      case "message_start" -> count(event.path("message").path("usage"));
      case "content_block_start" -> start(index, event.path("content_block"));
      case "content_block_delta" -> extend(index, event.path("delta"));
      case "message_delta" -> {
        event
            .path("delta")
            .propertyStream()
            .filter(field -> !field.getValue().isNull())
            .forEach(field -> ending.set(field.getKey(), field.getValue()));
        count(event.path("usage"));
      }
      case "message_stop" -> stopped = true;
      default -> {}
    }
    return stopped;
  }

  /** Counts are running totals, and later events may leave some out or give them as 0. */
  private void count(JsonNode counts) {
    for (var field : counts.properties()) {
      long known = usage.path(field.getKey()).asLong();
      usage.put(field.getKey(), Math.max(known, Json.count(field.getValue())));
    }
  }

  private void start(int index, JsonNode first) {
    if (Json.text(first.path("type")).equals("text")) {
      addText(Json.text(first.path("text")));
    } else if (first instanceof ObjectNode fields) {
      var block = new Block(fields);
      blocks.add(block);
      byIndex.put(index, block);
      lastText = null;
    }
  }

  private void extend(int index, JsonNode delta) {
    Block block = byIndex.get(index);
    if (Json.text(delta.path("type")).equals("text_delta")) {
      addText(Json.text(delta.path("text")));
    } else if (block != null) {
      block.append("thinking", Json.text(delta.path("thinking")));
      block.append("signature", Json.text(delta.path("signature")));
      block.append("input", Json.text(delta.path("partial_json")));
    }
  }

  /** Text is kept in the order of its coming, whatever its index, as the receiver has seen it. */
  private void addText(String text) {
    if (lastText == null) {
      lastText = new Block(Json.object().put("type", "text"));
      blocks.add(lastText);
    }
    lastText.append("text", text);
    receiver.accept(text);
  }

  @Override
  public Optional<JsonNode> whole() {
    if (!stopped || Json.text(ending.path("stop_reason")).isEmpty()) {
      return Optional.empty();
    }
    ObjectNode body = ending.deepCopy().set("usage", usage);
    body.putArray("content").addAll(blocks.stream().map(Block::whole).toList());
    return Optional.of(body);
  }

  private static final class Block {
    private final ObjectNode first;
    private final Map<String, StringBuilder> texts = new HashMap<>();

    Block(ObjectNode first) {
      this.first = first;
    }

    void append(String field, String more) {
      if (!more.isEmpty()) {
        texts
            .computeIfAbsent(field, unused -> new StringBuilder(Json.text(first.path(field))))
            .append(more);
      }
    }

    JsonNode whole() {
      ObjectNode block = first.deepCopy();
      texts.forEach((field, text) -> block.put(field, text.toString()));
      return block;
    }
  }
}
