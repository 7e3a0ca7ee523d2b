package dev.nl2sql.it.providers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.LanguageModelProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** With both modules present. */
class ProviderChoiceTest {
  private static List<LanguageModel> models(String name, String variables) {
    Map<String, String> environment = new HashMap<>(Map.of("NL2SQL_MODEL", name));
    for (String variable : variables.split(" ", -1)) {
      switch (variable) {
        case "ok" -> environment.put("OPENAI_API_KEY", "k1");
        case "ak" -> environment.put("ANTHROPIC_API_KEY", "k2");
        case "ou" -> environment.put("OPENAI_BASE_URL", "http://127.0.0.1:1/v1");
        case "au" -> environment.put("ANTHROPIC_BASE_URL", "http://127.0.0.1:2");
        default -> environment.put("NL2SQL_PROVIDER", variable);
      }
    }
    return ServiceLoader.load(LanguageModelProvider.class).stream()
        .flatMap(provider -> provider.get().fromEnvironment(environment).stream())
        .toList();
  }

  /** o and a are the providers, k is a key and u a URL; any other word is NL2SQL_PROVIDER. */
  @ParameterizedTest
  @CsvSource({
    "claude-sonnet-4-6, ok ak, Anthropic",
    "claude-sonnet-4-6, ok ak ou, Anthropic",
    "claude-sonnet-4-6, ok ou, OpenAi",
    "claude-sonnet-4-6, ok ak ou OpenAI, OpenAi",
    "anthropic/claude-sonnet-4.6, ok ak ou, OpenAi",
    "us.anthropic.claude-sonnet-5, ok ak ou au, Anthropic",
    "us.anthropic.claude-sonnet-5, ok ak ou, OpenAi",
    "gpt-4.1, ok ak au, OpenAi",
    "o3, ok ak au, OpenAi",
    "gpt-oss, ok au, Anthropic",
    "qwen3, ak ou, OpenAi",
    "qwen3, ou au, OpenAi",
    "qwen3, ou au anthropic, Anthropic",
    "qwen3, ak, Anthropic"
  })
  void exactlyOneProviderServesAModel(String name, String variables, String provider)
      throws Exception {
    List<LanguageModel> models = models(name, variables);

    assertThat(models).singleElement().asString().startsWith(provider + "Model[" + name);
    ((AutoCloseable) models.get(0)).close();
  }

  @Test
  void standbyOfTheOtherProviderTakesOverWithItsOwnKey() throws Exception {
    Wire messages = new AnthropicContractTest.Messages();
    Wire completions = new OpenAiContractTest.ChatCompletions();
    try (var anthropic = new MockProvider(messages);
        var openAi = new MockProvider(completions)) {
      anthropic.respond(400, messages.error("invalid_request_error", "credit balance is too low"));
      openAi.respond(200, completions.reply("SELECT 6 * 7 AS n", completions.finished()));
      Map<String, String> environment = new HashMap<>(anthropic.environment);
      environment.putAll(openAi.environment);
      environment.put("OPENAI_API_KEY", "second");
      environment.put("NL2SQL_MODEL", "claude-x");
      environment.put("NL2SQL_STANDBY_MODELS", "gpt-4.1");

      Answer answer =
          Nl2Sql.builder()
              .jdbcUrl("jdbc:h2:mem:standby;INIT=CREATE TABLE IF NOT EXISTS things(id INT)")
              .environment(environment)
              .effort(Effort.FAST)
              .ask("Why is six times seven so famous?");

      assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
      assertThat(anthropic.receivedBody()).contains("claude-x", "cache_control");
      assertThat(openAi.received().getHeaders().get("Authorization")).isEqualTo("Bearer second");
    }
  }

  @ParameterizedTest
  @CsvSource({"ok claude, must be openai or anthropic", "ok anthropic, set ANTHROPIC_API_KEY"})
  void choiceThatCannotBeMetIsExplained(String variables, String words) {
    assertThatThrownBy(() -> models("m1", variables))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(words);
  }
}
