package dev.nl2sql.openai;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.http.internal.Protocol;
import dev.nl2sql.http.internal.Variables;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingModelProvider;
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
    var builder = OpenAiEmbeddingModel.builder().model(name.get());
    Optional<String> ownServer = variables.get("NL2SQL_EMBEDDING_BASE_URL");
    if (ownServer.isPresent()) {
      // The chat server's key and headers are not for this one.
      builder.environment(Map.of()).baseUrl(ownServer.get());
      builder.keyVariable("NL2SQL_EMBEDDING_API_KEY");
    } else if (Protocol.OPENAI.isConfiguredIn(variables)
        || variables.has("NL2SQL_EMBEDDING_API_KEY")) {
      builder.environment(environment);
      variables.applyHeaders(builder::header);
    } else {
      throw new ConfigurationException(
          "NL2SQL_EMBEDDING_MODEL is set, but no server is; set OPENAI_API_KEY, OPENAI_BASE_URL or"
              + " NL2SQL_EMBEDDING_BASE_URL.");
    }
    variables
        .get("NL2SQL_EMBEDDING_API_KEY")
        .ifPresent(key -> builder.apiKey(key).keyVariable("NL2SQL_EMBEDDING_API_KEY"));
    variables.applyPatience(builder::timeout, builder::maxRetries);
    variables.apply(
        "NL2SQL_EMBEDDING_BATCH_SIZE",
        "a whole number from 1 to 2048",
        text -> builder.batchSize(Integer.parseInt(text)));
    return Optional.of(builder.build());
  }
}
