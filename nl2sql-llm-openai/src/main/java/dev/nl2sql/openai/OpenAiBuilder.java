package dev.nl2sql.openai;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.http.internal.ApiClient;
import dev.nl2sql.http.internal.ApiKey;
import dev.nl2sql.http.internal.ClientSettings;
import dev.nl2sql.http.internal.Protocol;
import dev.nl2sql.http.internal.Variables;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The settings that chat and embedding models share. Not thread-safe.
 *
 * @param <B> the builder's own type
 */
public abstract class OpenAiBuilder<B extends OpenAiBuilder<B>> {
  private final ClientSettings settings = new ClientSettings(Protocol.OPENAI);
  private Variables environment = new Variables(System.getenv());
  private @Nullable String baseUrl;
  private boolean azure;
  private @Nullable String apiVersion;
  private @Nullable String apiKey;
  private @Nullable String keyVariable;

  OpenAiBuilder() {}

  abstract B self();

  /** Names the model, or on Azure the deployment. Required. */
  public B model(String model) {
    settings.model(model);
    return self();
  }

  /**
   * Sets the URL that {@code /chat/completions} and {@code /embeddings} are appended to. The
   * default is {@code OPENAI_BASE_URL}, else {@code AZURE_OPENAI_ENDPOINT}, else OpenAI's own.
   */
  public B baseUrl(String baseUrl) {
    this.baseUrl = baseUrl.strip();
    this.azure = false;
    this.apiVersion = null;
    return self();
  }

  /** Uses the v1 API of an Azure resource, such as {@code https://shop.openai.azure.com}. */
  public B azure(String endpoint) {
    baseUrl(endpoint);
    this.azure = true;
    return self();
  }

  /** Uses a dated API of an Azure resource, with a version such as {@code 2024-10-21}. */
  public B azure(String endpoint, String apiVersion) {
    azure(endpoint);
    this.apiVersion = apiVersion.strip();
    return self();
  }

  /**
   * Sets the key; "" sends none. The default is {@code OPENAI_API_KEY}, or for Azure {@code
   * AZURE_OPENAI_API_KEY}. White space around it is dropped.
   */
  public B apiKey(String apiKey) {
    this.apiKey = requireNonNull(apiKey, "apiKey").strip();
    return self();
  }

  /**
   * Sends a header with each request. Its value is kept as secret as the key.
   *
   * @throws IllegalArgumentException if HTTP cannot carry the name or the value
   */
  public B header(String name, String value) {
    settings.header(name, value);
    return self();
  }

  /**
   * Adds a provider's own field, such as {@code enable_thinking}, to each request. It replaces a
   * field of that name that the client would send, and null leaves that field out.
   *
   * @param value a string, number or boolean, or a list or map of them
   * @throws IllegalArgumentException if the field would replace the model or the input, or turn
   *     streaming on
   */
  public B extraBody(String field, @Nullable Object value) {
    settings.extraBody(field, value);
    return self();
  }

  /**
   * Bounds one call or one batch of embeddings, retries included; two minutes by default. A
   * request's own timeout can only shorten it.
   *
   * @throws IllegalArgumentException if {@code timeout} is not positive
   */
  public B timeout(Duration timeout) {
    settings.timeout(timeout);
    return self();
  }

  /**
   * Sets how often a call is repeated after a failure that may pass; 2 by default.
   *
   * @throws IllegalArgumentException if {@code maxRetries} is negative
   */
  public B maxRetries(int maxRetries) {
    settings.maxRetries(maxRetries);
    return self();
  }

  /** Takes the default URL and key from these variables instead of the process's. */
  public B environment(Map<String, String> environment) {
    this.environment = new Variables(environment);
    return self();
  }

  /** Names the variable that messages tell people to put the key in. */
  void keyVariable(String name) {
    this.keyVariable = name;
  }

  ApiClient client(String path, long maxReplyBytes) {
    Address address = address();
    String usualVariable = address.isAzure() ? "AZURE_OPENAI_API_KEY" : "OPENAI_API_KEY";
    String variable = keyVariable != null ? keyVariable : usualVariable;
    // Azure documents its v1 API with OpenAI's two variables as well.
    boolean fromOpenAiVariables = baseUrl == null && environment.has("OPENAI_BASE_URL");
    String key =
        Optional.ofNullable(apiKey)
            .or(() -> environment.get(variable))
            .or(() -> environment.get("OPENAI_API_KEY").filter(unused -> fromOpenAiVariables))
            .orElse("");
    String header = address.isAzure() ? "api-key" : ApiKey.BEARER;
    return settings.client(
        address.base(), path, new ApiKey(key, header, variable, address.isOpenAi()), maxReplyBytes);
  }

  Address address() {
    String model = settings.model();
    if (baseUrl != null) {
      return azure ? Address.azure(baseUrl, apiVersion, model) : Address.of(baseUrl);
    }
    String version = environment.get("OPENAI_API_VERSION").orElse(null);
    return environment
        .get("OPENAI_BASE_URL")
        .map(Address::of)
        .or(
            () ->
                environment
                    .get("AZURE_OPENAI_ENDPOINT")
                    .map(url -> Address.azure(url, version, model)))
        .orElseGet(() -> Address.of("https://api.openai.com/v1"));
  }
}
