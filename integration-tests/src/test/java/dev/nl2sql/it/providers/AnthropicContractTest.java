package dev.nl2sql.it.providers;

import static dev.nl2sql.it.providers.Wire.quote;

import java.util.ArrayList;
import java.util.List;

class AnthropicContractTest extends ProviderContract {
  AnthropicContractTest() {
    super(new Messages());
  }

  static final class Messages implements Wire {
    private static final String INPUT =
        "\"input_tokens\":5,\"cache_creation_input_tokens\":15,\"cache_read_input_tokens\":100";

    @Override
    public String prefix() {
      return "ANTHROPIC";
    }

    @Override
    public String basePath() {
      return "";
    }

    @Override
    public String path() {
      return "/v1/messages";
    }

    @Override
    public String keyHeader(String key) {
      return "x-api-key: " + key;
    }

    @Override
    public String reply(String text, String stopReason) {
      return "{\"content\":[{\"type\":\"text\",\"text\":%s}],\"stop_reason\":\"%s\",\"usage\":{%s,\"output_tokens\":7}}"
          .formatted(quote(text), stopReason, INPUT);
    }

    @Override
    public String toolCall() {
      return """
      {"stop_reason":"tool_use","content":[{"type":"thinking","thinking":"Count them.","signature":"c2ln"},
        {"type":"tool_use","id":"call_1","name":"count","input":{"table":"orders"}}]}
      """;
    }

    @Override
    public List<String> stream(String stopReason, String... fragments) {
      List<String> events = new ArrayList<>();
      events.add(
          event("message_start", "\"message\":{\"usage\":{" + INPUT + ",\"output_tokens\":1}}"));
      events.add(start(0, "{\"type\":\"text\",\"text\":\"\"}"));
      events.add("event: ping\ndata: {\"type\":\"ping\"}\n\n");
      for (String fragment : fragments) {
        events.add(delta(0, "text_delta", "text", fragment));
      }
      events.add(event("content_block_stop", "\"index\":0"));
      events.addAll(ending(stopReason));
      return events;
    }

    @Override
    public List<String> streamedToolCall() {
      List<String> events = new ArrayList<>();
      events.add(event("message_start", "\"message\":{}"));
      events.add(start(0, "{\"type\":\"thinking\",\"thinking\":\"\"}"));
      events.add(delta(0, "thinking_delta", "thinking", "Count "));
      events.add(delta(0, "thinking_delta", "thinking", "them."));
      events.add(delta(0, "signature_delta", "signature", "c2ln"));
      events.add(event("something_new", "\"index\":0"));
      events.add(
          start(1, "{\"type\":\"tool_use\",\"id\":\"call_1\",\"name\":\"count\",\"input\":{}}"));
      events.add(delta(1, "input_json_delta", "partial_json", "{\"table\":"));
      events.add(delta(1, "input_json_delta", "partial_json", "\"orders\"}"));
      events.addAll(ending("tool_use"));
      return events;
    }

    private static List<String> ending(String stopReason) {
      return List.of(
          event(
              "message_delta",
              "\"delta\":{\"stop_reason\":\"%s\"},\"usage\":{\"input_tokens\":null,\"output_tokens\":7}"
                  .formatted(stopReason)),
          "event: message_stop\ndata: {\"type\":\"message_stop\"}\n\n");
    }

    private static String start(int index, String block) {
      return event("content_block_start", "\"index\":" + index + ",\"content_block\":" + block);
    }

    private static String delta(int index, String type, String field, String text) {
      return event(
          "content_block_delta",
          "\"index\":%d,\"delta\":{\"type\":\"%s\",\"%s\":%s}"
              .formatted(index, type, field, quote(text)));
    }

    private static String event(String type, String fields) {
      return "event: %s\ndata: {\"type\":\"%s\",%s}\n\n".formatted(type, type, fields);
    }

    @Override
    public String error(String type, String message) {
      return "{\"type\":\"error\",\"error\":{\"type\":\"%s\",\"message\":%s}}"
          .formatted(type, quote(message));
    }

    @Override
    public String errorEvent(String type, String message) {
      return "event: error\ndata: " + error(type, message) + "\n\n";
    }

    @Override
    public String finished() {
      return "end_turn";
    }

    @Override
    public String outOfTokens() {
      return "max_tokens";
    }

    @Override
    public String refused() {
      return "refusal";
    }
  }
}
