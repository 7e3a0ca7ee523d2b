package dev.nl2sql.openai.internal;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.http.internal.Protocol;
import dev.nl2sql.http.internal.Variables;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingModelProvider;
import dev.nl2sql.openai.OpenAiEmbeddingModel;
import java.util.Map;
import java.util.Optional;

/**
 * Makes an {@link OpenAiEmbeddingModel} when {@code NL2SQL_EMBEDDING_MODEL} is set. It uses the
 * chat model's server, unless {@code NL2SQL_EMBEDDING_BASE_URL} names another.
 */
public final class OpenAiEmbeddingModelProvider implements EmbeddingModelProvider {
  /** For {@link java.util.ServiceLoader}. */
  public OpenAiEmbeddingModelProvider() {}

  @Override
  public Optional<EmbeddingModel> fromEnvironment(Map<String, String> environment) {
    var variables = new Variables(environment);
    Optional<String> name = variables.get("NL2SQL_EMBEDDING_MODEL");
    if (name.isEmpty()) {
      return Optional.empty();
    }
    var builder = OpenAiEmbeddingModel.builder().environment(environment).model(name.get());
    // The chat server's headers are not for another server.
    if (!variables.has("NL2SQL_EMBEDDING_BASE_URL")) {
      if (!Protocol.OPENAI.isConfiguredIn(variables)
          && !variables.has("NL2SQL_EMBEDDING_API_KEY")) {
        throw new ConfigurationException(
            "NL2SQL_EMBEDDING_MODEL is set, but no server is; set OPENAI_API_KEY, OPENAI_BASE_URL or"
                + " NL2SQL_EMBEDDING_BASE_URL.");
      }
      variables.applyHeaders(builder::header);
    }
    variables.applyPatience(builder::timeout, builder::maxRetries);
    variables.apply(
        "NL2SQL_EMBEDDING_BATCH_SIZE",
        "a whole number from 1 to 2048",
        text -> builder.batchSize(Integer.parseInt(text)));
    return Optional.of(builder.build());
  }
}
