package dev.nl2sql.openai;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelReply.FinishReason;
import dev.nl2sql.model.ToolCall;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads the body of a chat completion. */
final class ChatReplyReader {
  private ChatReplyReader() {}

  /** Returns nothing if the body is not a chat completion. */
  static Optional<ModelReply> read(JsonNode body) {
    JsonNode choice = body.path("choices").path(0);
    JsonNode message = choice.path("message");
    String finish = Json.text(choice.path("finish_reason"));
    // A filtered reply may have no message at all.
    if (!message.isObject() && finishReason(finish, false) == FinishReason.STOP) {
      return Optional.empty();
    }
    Map<String, String> data = new LinkedHashMap<>();
    ProviderData.save(message, ProviderData.MESSAGE, data);
    List<ToolCall> calls = toolCalls(message.path("tool_calls"), data);
    String refusal = Json.text(message.path("refusal"));
    String text = refusal.isEmpty() ? content(message.path("content")) : refusal;
    JsonNode usage = body.path("usage");
    return Optional.of(
        ModelReply.of(Message.assistant(text).withToolCalls(calls).withProviderData(data))
            .withFinishReason(
                refusal.isEmpty() ? finishReason(finish, !calls.isEmpty()) : FinishReason.FILTERED)
            .withTokens(
                Json.count(usage.path("prompt_tokens")),
                Json.count(usage.path("completion_tokens")))
            .withCachedInputTokens(
                Math.max(
                    Json.count(usage.path("prompt_tokens_details").path("cached_tokens")),
                    Json.count(usage.path("prompt_cache_hit_tokens")))));
  }

  static String content(JsonNode content) {
    var text = new StringBuilder(Json.text(content));
    for (JsonNode part : content) {
      if (Json.text(part.path("type")).equals("text")) {
        text.append(Json.text(part.path("text")));
      }
    }
    return text.toString();
  }

  private static List<ToolCall> toolCalls(JsonNode entries, Map<String, String> data) {
    List<ToolCall> calls = new ArrayList<>();
    for (JsonNode entry : entries) {
      String given = Json.text(entry.path("id"));
      String id = given.isEmpty() ? "call_" + calls.size() : given;
      JsonNode function = entry.path("function");
      JsonNode arguments = function.path("arguments");
      String text = arguments.isContainerNode() ? arguments.toString() : Json.text(arguments);
      calls.add(new ToolCall(id, Json.text(function.path("name")), text.isBlank() ? "{}" : text));
      ProviderData.save(entry, ProviderData.ofCall(id), data);
    }
    return calls;
  }

  private static FinishReason finishReason(String name, boolean callsTools) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "", "stop", "eos", "end_turn", "tool_calls" ->
          callsTools ? FinishReason.TOOL_CALLS : FinishReason.STOP;
      case "length", "max_tokens", "model_length" -> FinishReason.LENGTH;
      case "content_filter", "safety", "sensitive", "refusal" -> FinishReason.FILTERED;
      default -> FinishReason.OTHER;
    };
  }
}
