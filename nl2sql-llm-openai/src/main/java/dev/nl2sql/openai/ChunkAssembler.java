package dev.nl2sql.openai;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.http.internal.ReplyAssembler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Adds up the chunks of a streamed chat completion. */
final class ChunkAssembler implements ReplyAssembler {
  private final Consumer<String> receiver;
  private final StringBuilder content = new StringBuilder();
  private final Extras extras = new Extras();
  private final List<Call> calls = new ArrayList<>();
  private JsonNode usage = Json.object();
  private String finishReason = "";
  private boolean refused;

  ChunkAssembler(Consumer<String> receiver) {
    this.receiver = receiver;
  }

  @Override
  public boolean add(JsonNode chunk) {
    // The chunk with the usage has no choice, and Azure's filter results have none or no delta.
    JsonNode choice = chunk.path("choices").path(0);
    JsonNode delta = choice.path("delta");
    if (chunk.path("usage").has("prompt_tokens")) {
      usage = chunk.path("usage");
    }
    String finish = Json.text(choice.path("finish_reason"));
    finishReason = finish.isEmpty() ? finishReason : finish;
    extras.add(delta);
    for (JsonNode fragment : delta.path("tool_calls")) {
      callOf(fragment).add(fragment);
    }
    String refusal = Json.text(delta.path("refusal"));
    refused |= !refusal.isEmpty();
    String text = ChatReplyReader.content(delta.path("content")) + refusal;
    content.append(text);
    receiver.accept(text);
    // The usage may still follow, so only [DONE] or the end of the response ends the stream.
    return false;
  }

  /** Gemini gives no index, or the same one to every call; there a new id or name starts a call. */
  private Call callOf(JsonNode fragment) {
    int index = fragment.path("index").asInt(-1);
    String id = Json.text(fragment.path("id"));
    boolean named = !Json.text(fragment.path("function").path("name")).isEmpty();
    for (int i = calls.size() - 1; i >= 0; i--) {
      Call call = calls.get(i);
      if (index >= 0 && call.index != index) {
        continue;
      }
      boolean another =
          named
              && !call.name.isEmpty()
              && (id.isEmpty() ? index < 0 || call.hasWholeArguments() : !id.equals(call.id));
      if (!another) {
        return call;
      }
      break;
    }
    var call = new Call(index);
    calls.add(call);
    return call;
  }

  /** A proxy may close a broken stream with [DONE], so it is the finish reason that counts. */
  @Override
  public Optional<JsonNode> whole() {
    if (finishReason.isEmpty()) {
      return Optional.empty();
    }
    ObjectNode body = Json.object().set("usage", usage);
    ObjectNode choice = body.putArray("choices").addObject();
    choice.put("finish_reason", refused ? "refusal" : finishReason);
    ObjectNode message = choice.putObject("message").put("content", content.toString());
    extras.writeTo(message);
    calls.forEach(call -> call.writeTo(message.withArrayProperty("tool_calls").addObject()));
    return Optional.of(body);
  }

  private static final class Call {
    private final int index;
    private final StringBuilder arguments = new StringBuilder();
    private final Extras extras = new Extras();
    private String id = "";
    private String name = "";

    Call(int index) {
      this.index = index;
    }

    void add(JsonNode fragment) {
      JsonNode function = fragment.path("function");
      JsonNode more = function.path("arguments");
      id = id.isEmpty() ? Json.text(fragment.path("id")) : id;
      name = name.isEmpty() ? Json.text(function.path("name")) : name;
      arguments.append(more.isContainerNode() ? more.toString() : Json.text(more));
      extras.add(fragment);
    }

    boolean hasWholeArguments() {
      return Json.parse(arguments.toString()).isObject();
    }

    void writeTo(ObjectNode entry) {
      entry.put("id", id);
      entry.putObject("function").put("name", name).put("arguments", arguments.toString());
      extras.writeTo(entry);
    }
  }

  /** Reasoning and signatures, which come in pieces too. */
  private static final class Extras {
    private final Map<String, StringBuilder> texts = new LinkedHashMap<>();
    private final ObjectNode others = Json.object();

    void add(JsonNode from) {
      for (String field : ProviderData.FIELDS) {
        JsonNode value = from.path(field);
        if (value.isTextual()) {
          texts.computeIfAbsent(field, unused -> new StringBuilder()).append(value.textValue());
        } else if (value.isArray() && !others.path(field).isObject()) {
          value.forEach(detail -> addDetail(others.withArrayProperty(field), detail));
        } else if (value.isObject()) {
          others.set(field, value);
        }
      }
    }

    /** OpenRouter sends one block of reasoning as many, and its signature only fits the whole. */
    private static void addDetail(ArrayNode details, JsonNode detail) {
      if (details.path(details.size() - 1) instanceof ObjectNode last
          && Json.text(detail.path("type")).equals("reasoning.text")
          && detail.path("type").equals(last.path("type"))
          && detail.path("index").equals(last.path("index"))) {
        last.put("text", Json.text(last.path("text")) + Json.text(detail.path("text")));
        if (!Json.text(detail.path("signature")).isEmpty()) {
          last.set("signature", detail.path("signature"));
        }
      } else {
        details.add(detail);
      }
    }

    void writeTo(ObjectNode node) {
      node.setAll(others);
      texts.forEach((field, text) -> node.put(field, text.toString()));
    }
  }
}
