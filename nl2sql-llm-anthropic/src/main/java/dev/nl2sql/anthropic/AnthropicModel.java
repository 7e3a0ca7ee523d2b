package dev.nl2sql.anthropic;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.http.internal.ApiClient;
import dev.nl2sql.http.internal.ApiKey;
import dev.nl2sql.http.internal.BaseUrl;
import dev.nl2sql.http.internal.ChatClient;
import dev.nl2sql.http.internal.ClientSettings;
import dev.nl2sql.http.internal.Protocol;
import dev.nl2sql.http.internal.Variables;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A chat model behind Anthropic's Messages API: Claude at Anthropic or on Amazon Bedrock, or any
 * model on a server that speaks that API. Thread-safe; build one and share it.
 *
 * <pre>{@code
 * AnthropicModel model = AnthropicModel.builder().model("claude-sonnet-4-6").build();
 * }</pre>
 *
 * <p>The tools and the system prompt are marked for caching. When the provider refuses that, the
 * default temperature, a JSON Schema or the size of the token limit, the request is sent again
 * without it, and later requests start from what worked. A request with a text receiver is
 * streamed. Replies over 8 MiB are refused. The key appears in no message or log, and no redirect
 * is followed.
 */
public final class AnthropicModel implements LanguageModel, AutoCloseable {
  /** How the provider is told that a reply must be JSON. More may be added. */
  public enum JsonMode {
    /** Has the request's JSON Schema enforced, if it has one that the provider accepts. */
    SCHEMA,
    /** Leaves it to the prompt. */
    OFF
  }

  private final ChatClient client;

  private AnthropicModel(Builder builder) {
    this.client =
        new ChatClient(
            builder.client(),
            MessagesFormat.initial(builder.promptCache, builder.jsonMode == JsonMode.SCHEMA),
            builder.maxOutputTokens);
  }

  /** Starts a model. Only its name is required; the key and URL default to the environment. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * {@inheritDoc}
   *
   * @throws IllegalStateException if the model has been closed
   */
  @Override
  public ModelReply complete(ModelRequest request) {
    return client.complete(request);
  }

  @Override
  public String name() {
    return client.model();
  }

  @Override
  public String provider() {
    return "anthropic";
  }

  /** Cancels the calls under way, and releases the connections and threads. */
  @Override
  public void close() {
    client.close();
  }

  @Override
  public String toString() {
    return "AnthropicModel[" + client + "]";
  }

  /** Builds an {@link AnthropicModel}. Not thread-safe. */
  public static final class Builder {
    private static final String KEY_VARIABLE = "ANTHROPIC_API_KEY";
    private static final String TOKEN_VARIABLE = "ANTHROPIC_AUTH_TOKEN";
    private static final String URL_VARIABLE = "ANTHROPIC_BASE_URL";
    private static final String HOST = "api.anthropic.com";

    private final ClientSettings settings = new ClientSettings(Protocol.ANTHROPIC);
    private Variables environment = new Variables(System.getenv());
    private @Nullable String baseUrl;
    private @Nullable String apiKey;
    private PromptCache promptCache = PromptCache.FIVE_MINUTES;
    private JsonMode jsonMode = JsonMode.SCHEMA;
    private OptionalInt maxOutputTokens = OptionalInt.empty();

    private Builder() {}

    /** Names the model, or on Bedrock the inference profile. Required. */
    public Builder model(String model) {
      settings.model(model);
      return this;
    }

    /**
     * Sets the URL that {@code /v1/messages} is appended to. The default is {@code
     * ANTHROPIC_BASE_URL}, else Anthropic's own.
     */
    public Builder baseUrl(String baseUrl) {
      this.baseUrl = baseUrl.strip();
      return this;
    }

    /**
     * Sets the key; "" sends none. The default is {@code ANTHROPIC_API_KEY}, else {@code
     * ANTHROPIC_AUTH_TOKEN} as a bearer token. White space around it is dropped.
     */
    public Builder apiKey(String apiKey) {
      this.apiKey = requireNonNull(apiKey, "apiKey").strip();
      return this;
    }

    /**
     * Sends a header, such as {@code anthropic-beta}, with each request. Its value is kept as
     * secret as the key.
     *
     * @throws IllegalArgumentException if HTTP cannot carry the name or the value
     */
    public Builder header(String name, String value) {
      settings.header(name, value);
      return this;
    }

    /**
     * Adds a field, such as {@code thinking}, to each request. It replaces a field of that name
     * that the client would send, and null leaves that field out. The entries of {@code
     * output_config} are added to the client's.
     *
     * @param value a string, number or boolean, or a list or map of them
     * @throws IllegalArgumentException if the field would replace the model or the prompt, or turn
     *     streaming on
     */
    public Builder extraBody(String field, @Nullable Object value) {
      settings.extraBody(field, value);
      return this;
    }

    /**
     * Fixes the temperature. By default it is 0 where the model accepts that.
     *
     * @throws IllegalArgumentException if {@code temperature} is not from 0 to 1
     */
    public Builder temperature(double temperature) {
      if (!(temperature >= 0 && temperature <= 1)) {
        throw new IllegalArgumentException("temperature must be from 0 to 1: " + temperature);
      }
      return extraBody("temperature", temperature);
    }

    /** Sets how long the start of a prompt is cached; five minutes by default. */
    public Builder promptCache(PromptCache promptCache) {
      this.promptCache = requireNonNull(promptCache, "promptCache");
      return this;
    }

    /** Sets how JSON replies are asked for; {@link JsonMode#SCHEMA} by default. */
    public Builder jsonMode(JsonMode jsonMode) {
      this.jsonMode = requireNonNull(jsonMode, "jsonMode");
      return this;
    }

    /**
     * Caps every reply, thinking included, in place of each request's own cap. The API demands one,
     * so a request without any gets 8,192.
     *
     * @throws IllegalArgumentException if {@code tokens} is not positive
     */
    public Builder maxOutputTokens(int tokens) {
      if (tokens < 1) {
        throw new IllegalArgumentException("maxOutputTokens must be positive: " + tokens);
      }
      this.maxOutputTokens = OptionalInt.of(tokens);
      return this;
    }

    /**
     * Bounds one call, retries included; two minutes by default. A request's own timeout can only
     * shorten it.
     *
     * @throws IllegalArgumentException if {@code timeout} is not positive
     */
    public Builder timeout(Duration timeout) {
      settings.timeout(timeout);
      return this;
    }

    /**
     * Sets how often a call is repeated after a failure that may pass; 2 by default.
     *
     * @throws IllegalArgumentException if {@code maxRetries} is negative
     */
    public Builder maxRetries(int maxRetries) {
      settings.maxRetries(maxRetries);
      return this;
    }

    /** Takes the default URL and key from these variables instead of the process's. */
    public Builder environment(Map<String, String> environment) {
      this.environment = new Variables(environment);
      return this;
    }

    /**
     * Builds the model, without contacting the server.
     *
     * @throws dev.nl2sql.ConfigurationException if the name, URL or key is missing or malformed
     */
    public AnthropicModel build() {
      return new AnthropicModel(this);
    }

    private ApiClient client() {
      String url =
          baseUrl != null ? baseUrl : environment.get(URL_VARIABLE).orElse("https://" + HOST);
      HttpUrl base =
          BaseUrl.parse(url, "(/v1(/messages)?)?/*$", URL_VARIABLE, "http://localhost:8080");
      ApiKey key = key(base.host().equals(HOST));
      return settings.client(base, "v1/messages", key, ChatClient.MAX_REPLY_BYTES);
    }

    private ApiKey key(boolean required) {
      Optional<String> key = Optional.ofNullable(apiKey).or(() -> environment.get(KEY_VARIABLE));
      Optional<String> token = environment.get(TOKEN_VARIABLE);
      return key.isEmpty() && token.isPresent()
          ? new ApiKey(token.get(), ApiKey.BEARER, TOKEN_VARIABLE, required)
          : new ApiKey(key.orElse(""), "x-api-key", KEY_VARIABLE, required);
    }
  }
}
