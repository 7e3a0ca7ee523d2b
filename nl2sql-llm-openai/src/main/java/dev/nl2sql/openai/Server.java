package dev.nl2sql.openai;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.http.internal.ApiKey;
import dev.nl2sql.http.internal.Variables;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out the address and the key from a builder's calls and the environment. */
final class Server {
  private static final String EMBEDDING_URL = "NL2SQL_EMBEDDING_BASE_URL";
  private static final String EMBEDDING_KEY = "NL2SQL_EMBEDDING_API_KEY";

  private final boolean embeds;
  private Variables environment = new Variables(System.getenv());
  private @Nullable String baseUrl;
  private boolean azure;
  private @Nullable String apiVersion;
  private @Nullable String apiKey;

  private Server(boolean embeds) {
    this.embeds = embeds;
  }

  static Server forChat() {
    return new Server(false);
  }

  static Server forEmbeddings() {
    return new Server(true);
  }

  void baseUrl(String baseUrl) {
    this.baseUrl = baseUrl.strip();
    this.azure = false;
  }

  void azure(String endpoint, @Nullable String apiVersion) {
    this.baseUrl = endpoint.strip();
    this.azure = true;
    this.apiVersion = apiVersion;
  }

  void apiKey(String apiKey) {
    this.apiKey = requireNonNull(apiKey, "apiKey").strip();
  }

  void environment(Map<String, String> environment) {
    this.environment = new Variables(environment);
  }

  Address address(String model) {
    if (baseUrl != null) {
      return azure ? Address.azure(baseUrl, apiVersion, model) : Address.of(baseUrl);
    }
    String version = environment.get("OPENAI_API_VERSION").orElse(null);
    return environment
        .get(EMBEDDING_URL)
        .filter(unused -> embeds)
        .or(() -> environment.get("OPENAI_BASE_URL"))
        .map(Address::of)
        .or(
            () ->
                environment
                    .get("AZURE_OPENAI_ENDPOINT")
                    .map(url -> Address.azure(url, version, model)))
        .orElseGet(() -> Address.of("https://api.openai.com/v1"));
  }

  ApiKey key(Address address) {
    // The chat server's key is not for another server.
    boolean apart =
        embeds
            && baseUrl == null
            && (environment.has(EMBEDDING_URL) || environment.has(EMBEDDING_KEY));
    String variable =
        apart ? EMBEDDING_KEY : address.isAzure() ? "AZURE_OPENAI_API_KEY" : "OPENAI_API_KEY";
    // Azure documents its v1 API with OpenAI's two variables as well.
    boolean fromOpenAiVariables = !apart && baseUrl == null && environment.has("OPENAI_BASE_URL");
    String key =
        Optional.ofNullable(apiKey)
            .or(() -> environment.get(variable))
            .or(() -> environment.get("OPENAI_API_KEY").filter(unused -> fromOpenAiVariables))
            .orElse("");
    return new ApiKey(
        key, address.isAzure() ? "api-key" : ApiKey.BEARER, variable, address.isOpenAi());
  }
}
