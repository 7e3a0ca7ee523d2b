package dev.nl2sql.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.StandardEnvironment;

/** Whole applications, whose pool Boot makes and whose tables come from {@code schema.sql}. */
@ExtendWith(OutputCaptureExtension.class)
class ApplicationTest {
  private static final String KEY = "sk-never-in-a-log-1234";
  private static final String COMPLETION =
      """
      {"choices": [{"message": {"role": "assistant", "content": "SELECT count(*) FROM orders"},
                    "finish_reason": "stop"}]}""";

  private final MockWebServer provider = new MockWebServer();

  @EnableAutoConfiguration
  static class Application {}

  @BeforeEach
  void startProvider() throws IOException {
    provider.start(InetAddress.getLoopbackAddress(), 0);
  }

  @AfterEach
  void stop() {
    provider.close();
    LoggingSystem.get(getClass().getClassLoader()).setLogLevel("dev.nl2sql", null);
  }

  @Test
  void withoutAPolicyItSaysWhatToDo(CapturedOutput output) {
    assertThatException().isThrownBy(() -> start(Map.of()));

    assertThat(output.getAll())
        .contains("APPLICATION FAILED TO START", "nl2sql.policy=", "nl2sql.unrestricted=true")
        .doesNotContain("\tat ");
  }

  @Test
  void propertiesNameTheModelAndItsKeyStaysOutOfTheLog(CapturedOutput output) throws Exception {
    reply(200, COMPLETION);
    reply(401, "{\"error\": {\"message\": \"Incorrect key " + KEY + "\"}}");
    try (var context =
        start(
            Map.of("OPENAI_API_KEY", "replaced"),
            "logging.level.dev.nl2sql=trace",
            "nl2sql.unrestricted=true",
            "nl2sql.model=small",
            "nl2sql.openai.base-url=" + provider.url("/v1"),
            "nl2sql.openai.api-key=" + KEY,
            "nl2sql.environment.NL2SQL_MAX_OUTPUT_TOKENS=777")) {
      Nl2Sql nl2sql = context.getBean(Nl2Sql.class);
      assertThat(Shop.scalar(nl2sql.ask("How many orders?"))).isEqualTo(3L);
      Answer refused = nl2sql.ask("How many orders?");

      RecordedRequest sent = provider.takeRequest();
      assertThat(sent.getHeaders().get("Authorization")).isEqualTo("Bearer " + KEY);
      assertThat(sent.getBody().utf8()).contains("\"model\":\"small\"", ":777");
      assertThat(refused.problem().orElseThrow().code()).isEqualTo(ProblemCode.MODEL_CREDENTIALS);
      Nl2SqlProperties properties = PropertyBinder.bind(context.getEnvironment());
      assertThat(output.getAll() + refused.toJson() + properties + properties.openai())
          .contains("dev.nl2sql.jdbc")
          .doesNotContain(KEY);
    }
  }

  @Test
  void theUsualVariablesStillWork() {
    reply(200, COMPLETION);
    Map<String, Object> variables =
        Map.of(
            "NL2SQL_UNRESTRICTED", "true",
            "NL2SQL_MODEL", "small",
            "NL2SQL_MODEL_TIMEOUT", "20",
            "NL2SQL_JSON_MODE", "off",
            "OPENAI_BASE_URL", provider.url("/v1").toString());
    try (var context = start(variables)) {
      assertThat(Shop.scalar(context.getBean(Nl2Sql.class).ask("How many orders?"))).isEqualTo(3L);
    }
  }

  @Test
  void claudeIsAnotherPairOfProperties() throws InterruptedException {
    reply(
        200,
        """
        {"type": "message", "role": "assistant", "stop_reason": "end_turn",
         "content": [{"type": "text", "text": "SELECT count(*) FROM orders"}]}""");
    try (var context =
        start(
            Map.of(),
            "nl2sql.unrestricted=true",
            "nl2sql.model=claude-test",
            "nl2sql.anthropic.base-url=" + provider.url("/"),
            "nl2sql.anthropic.api-key=" + KEY)) {
      assertThat(Shop.scalar(context.getBean(Nl2Sql.class).ask("How many orders?"))).isEqualTo(3L);
      assertThat(provider.takeRequest().getHeaders().get("x-api-key")).isEqualTo(KEY);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"nl2sql.openai.key", "nl2sql.anthropic"})
  void aKeyUnderAWrongNameIsNotShown(String name, CapturedOutput output) {
    assertThatException()
        .isThrownBy(() -> start(Map.of(), "nl2sql.unrestricted=true", name + "=" + KEY));

    assertThat(output.getAll()).contains(name).doesNotContain(KEY);
  }

  private static ConfigurableApplicationContext start(
      Map<String, Object> variables, String... properties) {
    StandardEnvironment environment = new StandardEnvironment();
    Shop.setVariables(environment, variables);
    return new SpringApplicationBuilder(Application.class)
        .environment(environment)
        .properties("spring.main.banner-mode=off", "nl2sql.effort=fast")
        .properties(properties)
        .run();
  }

  private void reply(int status, String body) {
    provider.enqueue(new MockResponse.Builder().code(status).body(body).build());
  }
}
