package dev.nl2sql.openai;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.http.internal.ChatClient;
import dev.nl2sql.http.internal.ClientSettings;
import dev.nl2sql.http.internal.Protocol;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A chat model behind an OpenAI-compatible endpoint: OpenAI, Azure, DeepSeek, DashScope, Gemini,
 * OpenRouter, Ollama, vLLM, llama.cpp and others. Thread-safe; build one and share it.
 *
 * <pre>{@code
 * OpenAiModel model = OpenAiModel.builder().model("gpt-4.1").build();
 * }</pre>
 *
 * <p>When the provider refuses the default temperature, the JSON mode or the name of the token
 * limit, the request is sent again without it, and later requests start from what worked. A request
 * with a text receiver is streamed. Replies over 8 MiB are refused. The key appears in no message
 * or log, and no redirect is followed.
 */
public final class OpenAiModel implements LanguageModel, AutoCloseable {
  /**
   * How the provider is told that a reply must be JSON. A mode that it refuses gives way to the
   * next. More may be added.
   */
  public enum JsonMode {
    /** Sends the request's JSON Schema, if it has one. Helps small local models most. */
    SCHEMA,
    /** Asks for any JSON object, which nearly every provider supports. */
    OBJECT,
    /** Leaves it to the prompt. */
    OFF
  }

  private final ChatClient client;
  private final String provider;

  private OpenAiModel(Builder builder) {
    Address address = builder.server.address(builder.settings.model());
    this.client =
        new ChatClient(
            builder.settings.client(
                address.base(),
                "chat/completions",
                builder.server.key(address),
                ChatClient.MAX_REPLY_BYTES),
            ChatParameters.initial(address, builder.jsonMode),
            builder.maxOutputTokens);
    this.provider = address.provider();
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
    return provider;
  }

  /** Cancels the calls under way, and releases the connections and threads. */
  @Override
  public void close() {
    client.close();
  }

  @Override
  public String toString() {
    return "OpenAiModel[" + client + "]";
  }

  /** Builds an {@link OpenAiModel}. Not thread-safe. */
  public static final class Builder {
    private final ClientSettings settings = new ClientSettings(Protocol.OPENAI);
    private final Server server = Server.forChat();
    private JsonMode jsonMode = JsonMode.OBJECT;
    private OptionalInt maxOutputTokens = OptionalInt.empty();

    private Builder() {}

    /** Names the model, or on Azure the deployment. Required. */
    public Builder model(String model) {
      settings.model(model);
      return this;
    }

    /**
     * Sets the URL that {@code /chat/completions} is appended to. The default is {@code
     * OPENAI_BASE_URL}, else {@code AZURE_OPENAI_ENDPOINT}, else OpenAI's own.
     */
    public Builder baseUrl(String baseUrl) {
      server.baseUrl(baseUrl);
      return this;
    }

    /** Uses the v1 API of an Azure resource, such as {@code https://shop.openai.azure.com}. */
    public Builder azure(String endpoint) {
      server.azure(endpoint, null);
      return this;
    }

    /** Uses a dated API of an Azure resource, with a version such as {@code 2024-10-21}. */
    public Builder azure(String endpoint, String apiVersion) {
      server.azure(endpoint, apiVersion.strip());
      return this;
    }

    /**
     * Sets the key; "" sends none. The default is {@code OPENAI_API_KEY}, or for Azure {@code
     * AZURE_OPENAI_API_KEY}. White space around it is dropped.
     */
    public Builder apiKey(String apiKey) {
      server.apiKey(apiKey);
      return this;
    }

    /**
     * Sends a header with each request. Its value is kept as secret as the key.
     *
     * @throws IllegalArgumentException if HTTP cannot carry the name or the value
     */
    public Builder header(String name, String value) {
      settings.header(name, value);
      return this;
    }

    /**
     * Adds a provider's own field, such as {@code enable_thinking}, to each request. It replaces a
     * field of that name that the client would send, and null leaves that field out.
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
      server.environment(environment);
      return this;
    }

    /**
     * Fixes the temperature. By default it is 0 where the provider accepts that.
     *
     * @throws IllegalArgumentException if {@code temperature} is not from 0 to 2
     */
    public Builder temperature(double temperature) {
      if (!(temperature >= 0 && temperature <= 2)) {
        throw new IllegalArgumentException("temperature must be from 0 to 2: " + temperature);
      }
      return extraBody("temperature", temperature);
    }

    /** Sets how JSON replies are asked for; {@link JsonMode#OBJECT} by default. */
    public Builder jsonMode(JsonMode jsonMode) {
      this.jsonMode = requireNonNull(jsonMode, "jsonMode");
      return this;
    }

    /**
     * Caps every reply, reasoning included, in place of each request's own cap.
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
     * Builds the model, without contacting the server.
     *
     * @throws dev.nl2sql.ConfigurationException if the name, URL or key is missing or malformed
     */
    public OpenAiModel build() {
      return new OpenAiModel(this);
    }
  }
}
