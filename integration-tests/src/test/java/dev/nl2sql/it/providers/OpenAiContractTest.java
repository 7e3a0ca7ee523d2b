package dev.nl2sql.it.providers;

import static dev.nl2sql.it.providers.Wire.quote;

import java.util.ArrayList;
import java.util.List;

class OpenAiContractTest extends ProviderContract {
  OpenAiContractTest() {
    super(new ChatCompletions());
  }

  static final class ChatCompletions implements Wire {
    private static final String USAGE =
        "\"usage\":{\"prompt_tokens\":120,\"completion_tokens\":7,\"prompt_tokens_details\":{\"cached_tokens\":100}}";

    @Override
    public String prefix() {
      return "OPENAI";
    }

    @Override
    public String basePath() {
      return "/v1";
    }

    @Override
    public String path() {
      return "/v1/chat/completions";
    }

    @Override
    public String keyHeader(String key) {
      return "Authorization: Bearer " + key;
    }

    @Override
    public String reply(String text, String stopReason) {
      return "{\"choices\":[{\"message\":{\"content\":%s},\"finish_reason\":\"%s\"}],%s}"
          .formatted(quote(text), stopReason, USAGE);
    }

    @Override
    public String toolCall() {
      return """
      {"choices":[{"finish_reason":"tool_calls","message":{"content":null,"reasoning_content":"Count them.",
        "tool_calls":[{"id":"call_1","function":{"name":"count","arguments":"{\\"table\\":\\"orders\\"}"}}]}}]}
      """;
    }

    @Override
    public List<String> stream(String stopReason, String... fragments) {
      List<String> events = new ArrayList<>();
      events.add(chunk("{\"role\":\"assistant\",\"content\":null}", "null"));
      for (String fragment : fragments) {
        events.add(chunk("{\"content\":" + quote(fragment) + "}", "null"));
      }
      events.add(chunk("{}", quote(stopReason)));
      events.add("data: {\"choices\":[]," + USAGE + "}\n\ndata: [DONE]\n\n");
      return events;
    }

    @Override
    public List<String> streamedToolCall() {
      String more = "{\"tool_calls\":[{\"index\":0,\"function\":{\"arguments\":%s}}]}";
      return List.of(
          chunk("{\"reasoning_content\":\"Count \"}", "null"),
          chunk("{\"reasoning_content\":\"them.\"}", "null"),
          chunk(
              "{\"tool_calls\":[{\"index\":0,\"id\":\"call_1\",\"function\":{\"name\":\"count\"}}]}",
              "null"),
          chunk(more.formatted(quote("{\"table\":")), "null"),
          chunk(more.formatted(quote("\"orders\"}")), "null"),
          chunk("{}", "\"tool_calls\""),
          "data: [DONE]\n\n");
    }

    private static String chunk(String delta, String finish) {
      return "data: {\"choices\":[{\"index\":0,\"delta\":%s,\"finish_reason\":%s}]}\n\n"
          .formatted(delta, finish);
    }

    @Override
    public String error(String type, String message) {
      return "{\"error\":{\"type\":\"%s\",\"message\":%s}}".formatted(type, quote(message));
    }

    @Override
    public String errorEvent(String type, String message) {
      return "data: " + error(type, message) + "\n\n";
    }

    @Override
    public String finished() {
      return "stop";
    }

    @Override
    public String outOfTokens() {
      return "length";
    }

    @Override
    public String refused() {
      return "content_filter";
    }
  }
}
