package dev.nl2sql.examples;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.anthropic.AnthropicModel;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.openai.OpenAiModel;
import java.util.Map;

/** Changes the provider and nothing else: by settings, in code, or when one is down. */
public final class SwapProviders {
  private SwapProviders() {}

  /**
   * With both modules on the class path, the settings decide. They are the environment's variables
   * unless you pass others: {@code NL2SQL_MODEL}, and {@code OPENAI_API_KEY} or {@code
   * ANTHROPIC_API_KEY}. The instance closes the model that it makes.
   */
  public static Nl2Sql bySettings(String jdbcUrl, Map<String, String> settings) {
    return Nl2Sql.builder().jdbcUrl(jdbcUrl).environment(settings).build();
  }

  /** OpenAI, or Ollama, vLLM, DeepSeek and others at their own URL. Close it when you are done. */
  public static OpenAiModel openAi(String baseUrl, String apiKey, String model) {
    return OpenAiModel.builder().baseUrl(baseUrl).apiKey(apiKey).model(model).build();
  }

  /** Claude. Close it when you are done. */
  public static AnthropicModel anthropic(String baseUrl, String apiKey, String model) {
    return AnthropicModel.builder().baseUrl(baseUrl).apiKey(apiKey).model(model).build();
  }

  /** The standby, which may be another provider's, answers while the first is down. */
  public static Nl2Sql withStandby(String jdbcUrl, LanguageModel first, LanguageModel standby) {
    return Nl2Sql.builder().jdbcUrl(jdbcUrl).model(first).standbyModel(standby).build();
  }
}
