package dev.nl2sql.openai;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.util.OptionalInt;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A chat model behind an OpenAI-compatible endpoint: OpenAI, Azure, DeepSeek, DashScope, Gemini,
 * OpenRouter, Ollama, vLLM, llama.cpp and others. Thread-safe; build one and share it.
 *
 * <pre>{@code
 * OpenAiModel model = OpenAiModel.builder().model("gpt-4.1").build();
 * }</pre>
 *
 * <p>When the provider refuses the default temperature, the JSON mode or the name of the token
 * limit, the request is sent again without it, and later requests start from what worked. Replies
 * over 8 MiB are refused. The key appears in no message or log, and no redirect is followed.
 */
public final class OpenAiModel implements LanguageModel, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(OpenAiModel.class);
  private static final long MAX_REPLY_BYTES = 8 << 20;

  private final ApiClient client;
  private final OptionalInt maxOutputTokens;
  private volatile ChatParameters accepted;

  private OpenAiModel(Builder builder) {
    this.client = builder.client("chat/completions", MAX_REPLY_BYTES);
    this.maxOutputTokens = builder.maxOutputTokens;
    this.accepted = ChatParameters.initial(client.endpoint().address(), builder.jsonMode);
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
    ModelRequest limited =
        maxOutputTokens.isPresent()
            ? request.toBuilder().maxOutputTokens(maxOutputTokens.getAsInt()).build()
            : request;
    Deadline deadline = client.deadline(request.timeout());
    ChatParameters parameters = accepted;
    for (boolean adapted = false; ; adapted = true) {
      ObjectNode body = ChatRequestWriter.write(limited, parameters);
      ApiClient.Outcome outcome = client.post(body, deadline, request.cancellation());
      if (outcome.error().isEmpty()) {
        ModelReply reply =
            ChatReplyReader.read(outcome.body())
                .orElseThrow(() -> client.unusable("something other than a chat completion"));
        if (adapted) {
          LOG.info("{} refused a parameter; using {} from now on", this, parameters);
          accepted = parameters;
        }
        warnIfPromptWasCut(request, reply);
        return reply;
      }
      ProviderError error = outcome.error().get();
      parameters =
          parameters
              .adaptedTo(error, body, client::overrides)
              .orElseThrow(() -> error.toException(client.endpoint()));
    }
  }

  /** Ollama drops the start of a long prompt and reports success; only the count gives it away. */
  private void warnIfPromptWasCut(ModelRequest request, ModelReply reply) {
    long characters = request.messages().stream().mapToLong(m -> m.text().length()).sum();
    if (reply.inputTokens() >= 1_000 && characters > 7 * reply.inputTokens()) {
      LOG.warn(
          "{} read only {} tokens of a prompt of {} characters, so it has probably cut it; raise"
              + " the server's context size (for Ollama, OLLAMA_CONTEXT_LENGTH)",
          this,
          reply.inputTokens(),
          characters);
    }
  }

  /** Cancels the calls under way, and releases the connections and threads. */
  @Override
  public void close() {
    client.close();
  }

  @Override
  public String toString() {
    return "OpenAiModel[" + client.endpoint().model() + " at " + client.endpoint() + "]";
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
