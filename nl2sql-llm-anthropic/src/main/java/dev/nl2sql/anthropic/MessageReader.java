package dev.nl2sql.anthropic;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelReply.FinishReason;
import dev.nl2sql.model.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the body of a reply. Blocks of kinds that it does not know are skipped. */
final class MessageReader {
  private MessageReader() {}

  /** Returns nothing if the body is not a message. */
  static Optional<ModelReply> read(JsonNode body) {
    if (!body.path("content").isArray()) {
      return Optional.empty();
    }
    var text = new StringBuilder();
    boolean hasText = false;
    List<ToolCall> calls = new ArrayList<>();
    var thinking = new ThinkingBlocks();
    for (JsonNode block : body.path("content")) {
      switch (Json.text(block.path("type"))) {
        case "text" -> {
          String more = Json.text(block.path("text"));
          text.append(more);
          hasText |= !more.isBlank();
        }
        case "tool_use" -> calls.add(toolCall(block, calls.size()));
        default -> thinking.keep(block, calls.size() + (hasText ? 1 : 0));
      }
    }
    FinishReason reason = finishReason(Json.text(body.path("stop_reason")), !calls.isEmpty());
    if (reason == FinishReason.FILTERED && text.isEmpty()) {
      text.append(Json.text(body.path("stop_details").path("explanation")));
    }
    Message message =
        Message.assistant(text.toString())
            .withToolCalls(calls)
            .withProviderData(thinking.asProviderData());
    JsonNode usage = body.path("usage");
    long cached = Json.count(usage.path("cache_read_input_tokens"));
    long input =
        Json.count(usage.path("input_tokens"))
            + Json.count(usage.path("cache_creation_input_tokens"));
    return Optional.of(
        ModelReply.of(message)
            .withFinishReason(reason)
            .withTokens(input + cached, Json.count(usage.path("output_tokens")))
            .withCachedInputTokens(cached));
  }

  private static ToolCall toolCall(JsonNode block, int index) {
    String id = Json.text(block.path("id"));
    JsonNode input = block.path("input");
    String arguments = input.isContainerNode() ? input.toString() : Json.text(input);
    return new ToolCall(
        id.isEmpty() ? "call_" + index : id,
        Json.text(block.path("name")),
        arguments.isBlank() ? "{}" : arguments);
  }

  private static FinishReason finishReason(String name, boolean callsTools) {
    return switch (name) {
      case "", "end_turn", "stop_sequence", "tool_use" ->
          callsTools ? FinishReason.TOOL_CALLS : FinishReason.STOP;
      case "max_tokens", "model_context_window_exceeded" -> FinishReason.LENGTH;
      case "refusal" -> FinishReason.FILTERED;
      default -> FinishReason.OTHER;
    };
  }
}
