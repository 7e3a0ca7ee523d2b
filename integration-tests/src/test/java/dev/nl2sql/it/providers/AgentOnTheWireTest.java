package dev.nl2sql.it.providers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.assistant.Dialogue;
import dev.nl2sql.assistant.Reply;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.ToolCall;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The whole agent, through masking and a provider's client, against a mock of its protocol. */
class AgentOnTheWireTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String EMAIL = "zelda.quill@example.org";

  /** How each protocol words calls, and where a request has their results. */
  enum Protocol {
    OPENAI(new OpenAiContractTest.ChatCompletions()) {
      @Override
      String calls(List<ToolCall> calls) {
        String call =
            "{\"id\":\"%s\",\"type\":\"function\",\"function\":{\"name\":\"%s\",\"arguments\":%s}}";
        return "{\"choices\":[{\"finish_reason\":\"tool_calls\",\"message\":{\"reasoning_content\":\"Ponder.\",\"tool_calls\":[%s]}}]}"
            .formatted(
                calls.stream()
                    .map(one -> call.formatted(one.id(), one.name(), Wire.quote(one.arguments())))
                    .collect(joining(",")));
      }

      @Override
      String result(JsonNode request, String id) {
        return withId(request, "tool_call_id", id).path("content").asText();
      }
    },
    ANTHROPIC(new AnthropicContractTest.Messages()) {
      @Override
      String calls(List<ToolCall> calls) {
        String call = "{\"type\":\"tool_use\",\"id\":\"%s\",\"name\":\"%s\",\"input\":%s}";
        return "{\"stop_reason\":\"tool_use\",\"content\":[{\"type\":\"thinking\",\"thinking\":\"Ponder.\",\"signature\":\"c2ln\"},%s]}"
            .formatted(
                calls.stream()
                    .map(one -> call.formatted(one.id(), one.name(), one.arguments()))
                    .collect(joining(",")));
      }

      @Override
      String result(JsonNode request, String id) {
        return withId(request, "tool_use_id", id).path("content").asText();
      }
    };

    @SuppressWarnings("ImmutableEnumChecker") // A wire has no state.
    final Wire wire;

    Protocol(Wire wire) {
      this.wire = wire;
    }

    abstract String calls(List<ToolCall> calls);

    abstract String result(JsonNode request, String id);

    String says(String text) {
      return wire.reply(text, wire.finished());
    }

    private static JsonNode withId(JsonNode request, String field, String id) {
      return request.findParents(field).stream()
          .filter(node -> node.get(field).asText().equals(id))
          .findFirst()
          .orElseThrow();
    }
  }

  @ParameterizedTest
  @EnumSource
  void carriesCallsAndResultsWithoutTheSensitiveValue(Protocol protocol) throws Exception {
    List<String> received = new CopyOnWriteArrayList<>();
    List<UnaryOperator<String>> script =
        List.of(
            email -> protocol.says("{\"plan\": [\"query: their orders\"]}"),
            email ->
                protocol.calls(
                    List.of(
                        query(
                            "a",
                            "SELECT buyer, SUM(amount) AS spent FROM orders WHERE buyer = '"
                                + email
                                + "' GROUP BY buyer"),
                        new ToolCall("b", "teleport", "{}"))),
            email ->
                protocol.calls(
                    List.of(
                        new ToolCall(
                            "c",
                            "ask_user",
                            "{\"question\":\"Compare " + email + " with all?\"}"))),
            email -> protocol.says("{\"plan\": [\"query: all orders\"]}"),
            email -> protocol.calls(List.of(query("d", "SELECT SUM(amount) AS spent FROM orders"))),
            email -> protocol.says(email + " spent 999."),
            email -> protocol.says(email + " spent 130 of 330."));
    try (MockProvider provider = new MockProvider(protocol.wire);
        TestDatabase database = TestEngine.SQLITE.create()) {
      database.execute(
          "CREATE TABLE orders(buyer TEXT, amount INT)",
          "INSERT INTO orders VALUES ('%1$s', 100), ('%1$s', 30), ('bo@example.org', 200)"
              .formatted(EMAIL));
      provider.server.setDispatcher(
          new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
              String body = request.getBody().utf8();
              received.add(body);
              Matcher placeholder = Pattern.compile("PiiEmail\\d{6}").matcher(body);
              String email = placeholder.find() ? placeholder.group() : "nobody";
              return MockProvider.response(200, script.get(received.size() - 1).apply(email))
                  .build();
            }
          });
      try (Nl2Sql nl2sql =
          Nl2Sql.builder().jdbcUrl(database.url()).environment(provider.environment).build()) {
        Reply paused =
            Assistant.builder(nl2sql).build().investigate("Is " + EMAIL + " a big buyer?");
        Reply reply =
            Assistant.builder(nl2sql)
                .build()
                .reply("yes", Dialogue.fromJson(paused.dialogue().toJson()));

        assertThat(paused.text()).isEqualTo("Compare " + EMAIL + " with all?");
        assertThat(reply.text()).isEqualTo(EMAIL + " spent 130 of 330.");
      }
    }

    assertThat(received).hasSize(script.size()).noneMatch(body -> body.contains("zelda"));
    JsonNode afterTwoCalls = JSON.readTree(received.get(2));
    assertThat(afterTwoCalls.get("tools").findValuesAsText("name"))
        .contains("query", "forecast", "delegate");
    assertThat(protocol.result(afterTwoCalls, "a")).containsPattern("\\[\"PiiEmail\\d{6}\", 130]");
    assertThat(protocol.result(afterTwoCalls, "b")).contains("no such tool");
    assertThat(received.get(2)).contains("Ponder.", "WHERE buyer = 'PiiEmail");
    assertThat(protocol.result(JSON.readTree(received.get(6)), "d")).contains("r2", "330");
  }

  private static ToolCall query(String id, String sql) {
    return new ToolCall(id, "query", "{\"sql\":" + Wire.quote(sql) + "}");
  }
}
