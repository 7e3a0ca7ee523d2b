package dev.nl2sql.anthropic.internal;

import dev.nl2sql.anthropic.AnthropicModel;
import dev.nl2sql.anthropic.AnthropicModel.JsonMode;
import dev.nl2sql.anthropic.PromptCache;
import dev.nl2sql.http.internal.Protocol;
import dev.nl2sql.http.internal.ProviderChoice;
import dev.nl2sql.http.internal.Variables;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.LanguageModelProvider;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Makes an {@link AnthropicModel} when {@code NL2SQL_MODEL} is set together with {@code
 * ANTHROPIC_API_KEY}, {@code ANTHROPIC_AUTH_TOKEN} or {@code ANTHROPIC_BASE_URL}. Where an
 * OpenAI-compatible provider is set up as well, the model's name or {@code NL2SQL_PROVIDER}
 * decides.
 */
public final class AnthropicModelProvider implements LanguageModelProvider {
  /** For {@link java.util.ServiceLoader}. */
  public AnthropicModelProvider() {}

  @Override
  public Optional<LanguageModel> fromEnvironment(Map<String, String> environment) {
    var variables = new Variables(environment);
    Optional<String> name = variables.get("NL2SQL_MODEL");
    if (name.isEmpty() || !ProviderChoice.fallsOn(Protocol.ANTHROPIC, variables, getClass())) {
      return Optional.empty();
    }
    var builder = AnthropicModel.builder().environment(environment).model(name.get());
    variables.applyPatience(builder::timeout, builder::maxRetries);
    variables.applyHeaders(builder::header);
    variables.applyBody(builder::maxOutputTokens, builder::extraBody);
    variables.apply(
        "NL2SQL_JSON_MODE", "schema, object or off", text -> builder.jsonMode(jsonMode(text)));
    variables.apply(
        "NL2SQL_PROMPT_CACHE", "5m, 1h or off", text -> builder.promptCache(promptCache(text)));
    return Optional.of(builder.build());
  }

  private static JsonMode jsonMode(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "schema" -> JsonMode.SCHEMA;
      case "object", "off" -> JsonMode.OFF;
      default -> throw new IllegalArgumentException("Not a JSON mode");
    };
  }

  private static PromptCache promptCache(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "5m" -> PromptCache.FIVE_MINUTES;
      case "1h" -> PromptCache.ONE_HOUR;
      case "off" -> PromptCache.OFF;
      default -> throw new IllegalArgumentException("Not a lifetime");
    };
  }
}
