package dev.nl2sql.openai;

import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.LanguageModelProvider;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Makes an {@link OpenAiModel} when {@code NL2SQL_MODEL} is set together with {@code
 * OPENAI_API_KEY}, {@code OPENAI_BASE_URL} or {@code AZURE_OPENAI_ENDPOINT}.
 */
public final class OpenAiModelProvider implements LanguageModelProvider {
  /** For {@link java.util.ServiceLoader}. */
  public OpenAiModelProvider() {}

  @Override
  public Optional<LanguageModel> fromEnvironment(Map<String, String> environment) {
    var variables = new Variables(environment);
    Optional<String> name = variables.get("NL2SQL_MODEL");
    if (name.isEmpty() || !variables.nameAnEndpoint()) {
      return Optional.empty();
    }
    OpenAiModel.Builder builder = OpenAiModel.builder().environment(environment).model(name.get());
    variables.applyPatience(builder);
    variables.applyHeaders(builder);
    variables.apply(
        "NL2SQL_JSON_MODE",
        "schema, object or off",
        text -> builder.jsonMode(JsonMode.valueOf(text.toUpperCase(Locale.ROOT))));
    variables.apply(
        "NL2SQL_MAX_OUTPUT_TOKENS",
        "a positive whole number",
        text -> builder.maxOutputTokens(Integer.parseInt(text)));
    variables.applyFields(
        "NL2SQL_EXTRA_BODY",
        "a JSON object such as {\"enable_thinking\": false}, without model, messages or stream",
        builder::extraBody);
    return Optional.of(builder.build());
  }
}
