package dev.nl2sql.openai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.model.EmbeddingModelProvider;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.LanguageModelProvider;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EnvironmentTest extends AgainstMockProvider {
  private final Map<String, String> environment = new HashMap<>(Map.of("NL2SQL_MODEL", "m1"));

  private Optional<LanguageModel> discover() {
    return ServiceLoader.load(LanguageModelProvider.class)
        .findFirst()
        .orElseThrow()
        .fromEnvironment(environment)
        .map(this::closeLater);
  }

  private RecordedRequest ask() throws InterruptedException {
    reply("ok");
    discover().orElseThrow().complete(question().json(true).maxOutputTokens(9).build());
    return received();
  }

  @Test
  void needsBothAModelAndAnEndpoint() {
    environment.put("OPENAI_API_KEY", " ");
    assertThat(discover()).isEmpty();

    environment.put("OPENAI_API_KEY", KEY);
    assertThat(discover().orElseThrow())
        .hasToString("OpenAiModel[m1 at https://api.openai.com/v1]");

    environment.remove("NL2SQL_MODEL");
    assertThat(discover()).isEmpty();
  }

  @Test
  void openAiItselfNeedsAKey() {
    assertThatThrownBy(OpenAiModel.builder().environment(Map.of()).model("m1")::build)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("set OPENAI_API_KEY");
  }

  @ParameterizedTest
  @CsvSource({"/v1", "/v1/", "/v1/chat/completions"})
  void localServerNeedsNoKeyAndTakesTheUrlAsPasted(String path) throws Exception {
    environment.put("OPENAI_BASE_URL", url(path));

    RecordedRequest request = ask();

    assertThat(request.getTarget()).isEqualTo("/v1/chat/completions");
    assertThat(request.getHeaders().get("Authorization")).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "/, '', /openai/v1/chat/completions",
    "/openai/v1/, '', /openai/v1/chat/completions",
    "/, 2024-10-21, /openai/deployments/m1/chat/completions?api-version=2024-10-21",
    "/openai/deployments/m1/chat/completions?api-version=2025-01-01, '',"
        + " /openai/deployments/m1/chat/completions?api-version=2025-01-01"
  })
  void reachesBothFormsOfAzure(String path, String version, String target) throws Exception {
    environment.put("AZURE_OPENAI_ENDPOINT", url(path));
    environment.put("AZURE_OPENAI_API_KEY", KEY);
    environment.put("OPENAI_API_KEY", "for-someone-else");
    environment.put("OPENAI_API_VERSION", version);

    RecordedRequest request = ask();

    assertThat(request.getTarget()).isEqualTo(target);
    assertThat(request.getHeaders().get("api-key")).isEqualTo(KEY);
    assertThat(request.getHeaders().get("Authorization")).isNull();
    assertThat(request.getBody().utf8()).contains("\"max_completion_tokens\":9");
  }

  @Test
  void optionalVariablesReachTheRequest() throws Exception {
    environment.put("OPENAI_BASE_URL", url("/v1"));
    environment.put("NL2SQL_EXTRA_BODY", "{\"enable_thinking\": false, \"temperature\": null}");
    environment.put("NL2SQL_EXTRA_HEADERS", "{\"X-Title\": \"shop\"}");
    environment.put("NL2SQL_JSON_MODE", "off");
    environment.put("NL2SQL_MAX_OUTPUT_TOKENS", "4000");

    RecordedRequest request = ask();

    assertThat(request.getHeaders().get("X-Title")).isEqualTo("shop");
    assertThat(request.getBody().utf8())
        .contains("\"enable_thinking\":false", "\"max_tokens\":4000")
        .doesNotContain("response_format", "temperature");
  }

  @ParameterizedTest
  @CsvSource({
    "OPENAI_BASE_URL, localhost:11434",
    "NL2SQL_EXTRA_BODY, enable_thinking=false",
    "NL2SQL_EXTRA_BODY, '{\"stream\": true}'",
    "NL2SQL_EXTRA_HEADERS, '{\"a b\": \"c\"}'",
    "NL2SQL_EXTRA_HEADERS, '{\"a\": null}'",
    "NL2SQL_JSON_MODE, maybe",
    "NL2SQL_MODEL_TIMEOUT, 0",
    "NL2SQL_MODEL_TIMEOUT, 1e400",
    "NL2SQL_MODEL_RETRIES, -1"
  })
  void badVariableIsNamed(String name, String value) {
    environment.put("OPENAI_BASE_URL", url("/v1"));
    environment.put(name, value);

    assertThatThrownBy(this::discover)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(name);
  }

  @Test
  void separateEmbeddingServerDoesNotGetTheChatKey() throws Exception {
    respond(200, "{\"data\":[{\"embedding\":[1]}]}");
    environment.put("OPENAI_API_KEY", KEY);
    environment.put("NL2SQL_EMBEDDING_MODEL", "e1");
    environment.put("NL2SQL_EMBEDDING_BASE_URL", url("/other"));
    var provider = ServiceLoader.load(EmbeddingModelProvider.class).findFirst().orElseThrow();

    closeLater(provider.fromEnvironment(environment).orElseThrow())
        .embed(EmbeddingRequest.ofQuery("a"));

    RecordedRequest request = received();
    assertThat(request.getTarget()).isEqualTo("/other/embeddings");
    assertThat(request.getHeaders().get("Authorization")).isNull();
  }
}
