package dev.nl2sql.openai;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.http.internal.ChatClient;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.util.OptionalInt;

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
  private final ChatClient client;
  private final String provider;

  private OpenAiModel(Builder builder) {
    this.client =
        new ChatClient(
            builder.client("chat/completions", ChatClient.MAX_REPLY_BYTES),
            ChatParameters.initial(builder.address(), builder.jsonMode),
            builder.maxOutputTokens);
    this.provider = builder.address().provider();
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
  public static final class Builder extends OpenAiBuilder<Builder> {
    private JsonMode jsonMode = JsonMode.OBJECT;
    private OptionalInt maxOutputTokens = OptionalInt.empty();

    private Builder() {}

    @Override
    Builder self() {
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
