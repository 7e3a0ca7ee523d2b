package dev.nl2sql.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Usage;
import dev.nl2sql.assistant.Assistant;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.Tool;
import dev.nl2sql.model.ToolCall;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs LangChain4j's own OpenAI client against a mock of the API. */
class LangChain4jModelTest {
  @AutoClose private MockService provider;
  @AutoClose private Nl2Sql nl2sql;
  private LanguageModel model;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException, SQLException {
    provider = new MockService();
    model =
        new LangChain4jModel(
            OpenAiChatModel.builder()
                .baseUrl(provider.url())
                .modelName("small")
                .maxRetries(0)
                .build());
    nl2sql =
        Nl2Sql.builder()
            .jdbcUrl(ExampleDatabase.createIn(folder))
            .model(model)
            .effort(Effort.FAST)
            .build();
  }

  @Test
  void aQuestionIsAnsweredAndItsTokensAreCounted() throws Exception {
    provider.reply(200, MockService.completion("SELECT sum(amount) FROM orders", "stop"));

    Answer answer = nl2sql.ask("What did we sell in all?");

    assertThat(answer.result().orElseThrow().scalar()).isEqualTo(330L);
    assertThat(answer.usage()).isEqualTo(Usage.of(1, 12, 5));
    assertThat(provider.nextRequest().findValuesAsText("role")).containsExactly("system", "user");
    assertThat(model.name()).isEqualTo("small");
  }

  @Test
  void sqlThatWasCutOffIsNotRun() {
    provider.reply(200, MockService.completion("SELECT sum(amount) FROM orders", "length"));

    assertThat(nl2sql.ask("What did we sell in all?").result()).isEmpty();
  }

  @Test
  void aToolIsOfferedCalledAndAnswered() throws Exception {
    String schema =
        """
        {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}""";
    provider.reply(
        200,
        """
        {"choices": [{"finish_reason": "tool_calls", "message": {"role": "assistant", "tool_calls":
          [{"id": "c1", "type": "function", "function": {"name": "weather", "arguments": "{}"}}]}}]}""");
    ModelRequest.Builder request =
        ModelRequest.builder()
            .tools(List.of(Tool.of("weather", "Today's \"weather\"", schema)))
            .message(Message.user("Is it raining?"));

    ModelReply reply = model.complete(request.build());
    model.complete(
        request.message(reply.message()).message(Message.toolResult("c1", "dry")).build());

    assertThat(reply.message().toolCalls()).containsExactly(new ToolCall("c1", "weather", "{}"));
    assertThat(provider.nextRequest().at("/tools/0/function/parameters"))
        .isEqualTo(new ObjectMapper().readTree(schema));
    JsonNode messages = provider.nextRequest().get("messages");
    assertThat(messages.at("/1/tool_calls/0/function/name").asText()).isEqualTo("weather");
    assertThat(messages.at("/2/tool_call_id").asText()).isEqualTo("c1");
    assertThat(messages.at("/2/content").asText()).isEqualTo("dry");
  }

  @Test
  void theAgentsOwnToolsCanBeOffered() throws Exception {
    provider.reply(200, MockService.completion("Nothing stands out.", "stop"));

    String text = Assistant.builder(nl2sql).build().investigate("Look into the orders").text();

    assertThat(text).contains("Nothing stands out.");
    List<String> tools = new ArrayList<>();
    for (int i = 0; i < provider.requestCount(); i++) {
      tools.addAll(provider.nextRequest().path("tools").findValuesAsText("name"));
    }
    assertThat(tools).contains("ask_user");
  }

  @ParameterizedTest
  @CsvSource({
    "401, model_credentials",
    "400, model_rejected",
    "429, model_unavailable",
    "503, model_unavailable"
  })
  void aFailureBecomesAProblem(int status, String code) {
    provider.reply(status, "{\"error\": {\"message\": \"About the key sk-secret\"}}");

    Answer answer = nl2sql.ask("What did we sell in all?");

    assertThat(answer.problem().orElseThrow().code().name()).isEqualTo(code);
    assertThat(answer.toJson()).doesNotContain("sk-secret");
  }
}
