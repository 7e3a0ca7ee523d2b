package dev.nl2sql.anthropic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.anthropic.internal.AnthropicModelProvider;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelException.Kind;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelReply.FinishReason;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.Tool;
import dev.nl2sql.model.ToolCall;
import java.io.IOException;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is this protocol's own. The rest is in the contract that all modules pass. */
@Timeout(60)
class AnthropicModelTest {
  private static final String SCHEMA =
      "{'type':'object','required':['v'],'properties':{'v':{'enum':['ok']},'maximum':{'type':'integer','maximum':3}}}";
  private static final List<Tool> TOOLS = List.of(Tool.of("count", "Counts", "{}"));

  private final MockWebServer server = new MockWebServer();
  private final Map<String, String> environment = new HashMap<>();
  private AnthropicModel model;

  @BeforeEach
  void start() throws IOException {
    server.start(InetAddress.getLoopbackAddress(), 0);
    environment.put("NL2SQL_MODEL", "m1");
    environment.put("ANTHROPIC_BASE_URL", "http://127.0.0.1:" + server.getPort());
  }

  @AfterEach
  void stop() {
    if (model != null) {
      model.close();
    }
    server.close();
  }

  private ModelReply ask(ModelRequest.Builder request) {
    if (model == null) {
      model =
          (AnthropicModel) new AnthropicModelProvider().fromEnvironment(environment).orElseThrow();
    }
    return model.complete(request.build());
  }

  private static ModelRequest.Builder question() {
    return ModelRequest.builder().message(Message.system("Rules")).message(Message.user("Q"));
  }

  private static JsonNode json(String singleQuoted) {
    return Json.parse(singleQuoted.replace('\'', '"'));
  }

  private void respond(String body) {
    server.enqueue(new MockResponse.Builder().body(json(body).toString()).build());
  }

  private void reply(int times) {
    for (int i = 0; i < times; i++) {
      respond("{'content':[{'type':'text','text':'ok'}],'stop_reason':'end_turn'}");
    }
  }

  private void refuse(String message) {
    String body =
        "{\"error\":{\"type\":\"invalid_request_error\",\"message\":" + Json.of(message) + "}}";
    server.enqueue(new MockResponse.Builder().code(400).body(body).build());
  }

  private JsonNode sent() throws InterruptedException {
    return Json.parse(server.takeRequest().getBody().utf8());
  }

  @Test
  void onlyTheSharedPrefixIsCached() throws Exception {
    reply(1);

    ask(
        question()
            .message(Message.assistant(" "))
            .message(Message.system("Late"))
            .message(Message.user("R")));

    assertThat(sent())
        .isEqualTo(
            json(
                """
                {'model':'m1','max_tokens':8192,'temperature':0,
                 'system':[{'type':'text','text':'Rules','cache_control':{'type':'ephemeral'}},{'type':'text','text':'Late'}],
                 'messages':[{'role':'user','content':[{'type':'text','text':'Q'}]},
                   {'role':'assistant','content':[{'type':'text','text':'(empty)'}]},
                   {'role':'user','content':[{'type':'text','text':'R'}]}]}
                """));
  }

  @ParameterizedTest
  @CsvSource({"'', ''", "/v1/, ''", "/anthropic, /anthropic", "/anthropic/v1/messages, /anthropic"})
  void takesTheUrlAsPastedAndATokenInPlaceOfAKey(String pasted, String prefix) throws Exception {
    environment.merge("ANTHROPIC_BASE_URL", pasted, String::concat);
    environment.put("ANTHROPIC_AUTH_TOKEN", "token\n");
    reply(1);

    ask(question());

    RecordedRequest request = server.takeRequest();
    assertThat(request.getTarget()).isEqualTo(prefix + "/v1/messages");
    assertThat(request.getHeaders().get("anthropic-version")).isEqualTo("2023-06-01");
    assertThat(request.getHeaders().get("Authorization")).isEqualTo("Bearer token");
    assertThat(request.getHeaders().get("x-api-key")).isNull();
  }

  @Test
  void thinkingGoesBackInItsPlaceAndResultsGoTogether() throws Exception {
    String content =
        """
        [{'type':'thinking','thinking':'t','signature':'s'},{'type':'text','text':'Two.'},
         {'type':'tool_use','id':'a','name':'count','input':{'n':1}},{'type':'redacted_thinking','data':'d'},
         {'type':'tool_use','id':'b','name':'count','input':{}}]
        """;
    respond("{'stop_reason':'tool_use','content':" + content + "}");
    reply(1);

    Message calls = ask(question().tools(TOOLS)).message();
    ask(
        question()
            .tools(TOOLS)
            .message(calls)
            .message(Message.toolResult("a", "1"))
            .message(Message.user("Hurry"))
            .message(Message.toolResult("b", "2")));

    assertThat(calls.text()).isEqualTo("Two.");
    assertThat(sent().path("tools"))
        .isEqualTo(
            json("[{'name':'count','description':'Counts','input_schema':{'type':'object'}}]"));
    JsonNode turns = sent().path("messages");
    assertThat(turns.at("/1/content")).isEqualTo(json(content));
    assertThat(turns.at("/2/content"))
        .isEqualTo(
            json(
                """
                [{'type':'tool_result','tool_use_id':'a','content':'1'},{'type':'tool_result','tool_use_id':'b','content':'2'},
                 {'type':'text','text':'Hurry','cache_control':{'type':'ephemeral'}}]
                """));
  }

  @Test
  void exchangeFromElsewhereIsMadeAcceptable() throws Exception {
    Message call =
        Message.assistant("")
            .withToolCalls(List.of(new ToolCall("f.count:0", "count", "{broken")))
            .withProviderData(
                Map.of("anthropic.thinking", "[{\"type\":\"text\",\"text\":\"Forged\"}]"));
    Message result = Message.toolResult("f.count:0", "1");
    reply(1);

    ask(question().tools(TOOLS).message(call).message(result).message(call).message(result));

    JsonNode turns = sent().path("messages");
    assertThat(turns.findValuesAsText("id"))
        .hasSize(2)
        .doesNotHaveDuplicates()
        .allMatch(id -> id.matches("[\\w-]+"))
        .isEqualTo(turns.findValuesAsText("tool_use_id"));
    assertThat(turns.findValues("input")).containsOnly(Json.object());
    assertThat(turns.toString()).doesNotContain("Forged");
  }

  @Test
  void refusedThinkingIsLeftOutOfThatRequestAlone() throws Exception {
    respond(
        "{'content':[{'type':'thinking','thinking':'Hm','signature':''},{'type':'text','text':'A'}]}");
    refuse("messages.1.content.0: Invalid `signature` in `thinking` block");
    reply(2);
    var next =
        question().tools(TOOLS).message(ask(question()).message()).message(Message.user("R"));

    ask(next);
    ask(next);

    assertThat(
            Stream.of(sent(), sent(), sent(), sent()).map(body -> body.toString().contains("Hm")))
        .containsExactly(false, true, false, true);
  }

  @Test
  void schemaIsFittedAndJoinsTheApplicationsOutputConfig() throws Exception {
    environment.put("NL2SQL_EXTRA_BODY", "{\"output_config\":{\"effort\":\"low\"}}");
    reply(1);

    ask(question().jsonSchema(json(SCHEMA).toString()));

    assertThat(sent().path("output_config"))
        .isEqualTo(
            json(
                """
                {'effort':'low','format':{'type':'json_schema','schema':{'type':'object','required':['v'],'additionalProperties':false,
                 'properties':{'v':{'enum':['ok'],'type':'string'},'maximum':{'type':'integer'}}}}}
                """));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'object'}",
        "{'properties':{'a':{'type':'object','additionalProperties':{'type':'string'}}}}",
        "{'properties':{'a':{},'b':{},'c':{},'d':{},'e':{},'f':{},'g':{},'h':{},'i':{}}}"
      })
  void schemaThatCannotBeFittedIsLeftToThePrompt(String schema) throws Exception {
    reply(1);

    ask(question().jsonSchema(json(schema).toString()));

    assertThat(sent().toString()).contains("one JSON object").doesNotContain("output_config");
  }

  @ParameterizedTest
  @CsvSource({
    "The compiled grammar is too large, true",
    "output_config: Extra inputs are not permitted, false"
  })
  void refusedSchemaIsNotSentAgain(String words, boolean othersAreSent) throws Exception {
    refuse(words);
    reply(3);

    ask(question().jsonSchema(json(SCHEMA).toString()));
    ask(question().jsonSchema(json(SCHEMA).toString()));
    ask(question().jsonSchema(json(SCHEMA.replace("ok", "fine")).toString()));

    assertThat(Stream.of(sent(), sent(), sent(), sent()).map(body -> body.has("output_config")))
        .containsExactly(true, false, false, othersAreSent);
  }

  @Test
  void refusedCachingGivesWayStepByStep() throws Exception {
    environment.put("NL2SQL_PROMPT_CACHE", "1h");
    refuse("system.0.cache_control.ttl: Extra inputs are not permitted");
    refuse("This model does not support prompt caching");
    reply(1);

    ask(question());

    assertThat(
            Stream.of(sent(), sent(), sent())
                .map(body -> body.at("/system/0/cache_control").size()))
        .containsExactly(2, 1, 0);
  }

  @ParameterizedTest
  @CsvSource({
    "max_tokens: 8192 > 4096 which is the maximum allowed, 4096, 4096",
    "input length and `max_tokens` exceed context limit: 195000 + 8192 > 200000, 1024, 8192"
  })
  void refusedLimitIsLowered(String words, int now, int later) throws Exception {
    refuse(words);
    reply(2);

    ask(question());
    ask(question());

    assertThat(Stream.of(sent(), sent(), sent()).map(body -> body.path("max_tokens").asInt()))
        .containsExactly(8192, now, later);
  }

  @Test
  void applicationsOwnTemperatureIsNotGivenUp() {
    environment.put("NL2SQL_EXTRA_BODY", "{\"temperature\":0.5}");
    refuse("`temperature` is deprecated for this model.");

    assertThat(catchThrowableOfType(ModelException.class, () -> ask(question())).kind())
        .isEqualTo(Kind.REJECTED);
  }

  @Test
  void readsTheRarerStopReasons() {
    respond("{'content':[],'stop_reason':'model_context_window_exceeded'}");
    respond("{'content':[],'stop_reason':'refusal','stop_details':{'explanation':'No.'}}");
    respond("{'choices':[]}");

    assertThat(ask(question()).finishReason()).isEqualTo(FinishReason.LENGTH);
    assertThat(ask(question()).text()).isEqualTo("No.");
    assertThatThrownBy(() -> ask(question())).hasMessageContaining("ANTHROPIC_BASE_URL");
  }

  @Test
  void keyOfAProviderThatIsNotInstalledDoesNotCount() {
    environment.putAll(Map.of("NL2SQL_MODEL", "gpt-4.1", "OPENAI_API_KEY", "other"));
    reply(1);

    assertThat(ask(question()).text()).isEqualTo("ok");
  }

  @ParameterizedTest
  @CsvSource({
    "ANTHROPIC_BASE_URL, localhost:8080",
    "ANTHROPIC_API_KEY, cl\u00e9",
    "NL2SQL_PROMPT_CACHE, 2h",
    "NL2SQL_JSON_MODE, maybe",
    "NL2SQL_PROVIDER, openai"
  })
  void badVariableIsNamed(String name, String value) {
    environment.put(name, value);

    assertThatThrownBy(() -> ask(question()))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(name);
  }
}
