package dev.nl2sql.openai.internal;

import dev.nl2sql.http.internal.Protocol;
import dev.nl2sql.http.internal.ProviderChoice;
import dev.nl2sql.http.internal.Variables;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.LanguageModelProvider;
import dev.nl2sql.openai.OpenAiModel;
import dev.nl2sql.openai.OpenAiModel.JsonMode;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Makes an {@link OpenAiModel} when {@code NL2SQL_MODEL} is set together with {@code
 * OPENAI_API_KEY}, {@code OPENAI_BASE_URL} or {@code AZURE_OPENAI_ENDPOINT}. Where Anthropic is set
 * up as well, the model's name or {@code NL2SQL_PROVIDER} decides.
 */
public final class OpenAiModelProvider implements LanguageModelProvider {
  /** For {@link java.util.ServiceLoader}. */
  public OpenAiModelProvider() {}

  @Override
  public Optional<LanguageModel> fromEnvironment(Map<String, String> environment) {
    var variables = new Variables(environment);
    Optional<String> name = variables.get("NL2SQL_MODEL");
    if (name.isEmpty() || !ProviderChoice.fallsOn(Protocol.OPENAI, variables, getClass())) {
      return Optional.empty();
    }
    OpenAiModel.Builder builder = OpenAiModel.builder().environment(environment).model(name.get());
    variables.applyPatience(builder::timeout, builder::maxRetries);
    variables.applyHeaders(builder::header);
    variables.apply(
        "NL2SQL_JSON_MODE",
        "schema, object or off",
        text -> builder.jsonMode(JsonMode.valueOf(text.toUpperCase(Locale.ROOT))));
    variables.applyBody(builder::maxOutputTokens, builder::extraBody);
    return Optional.of(builder.build());
  }
}
