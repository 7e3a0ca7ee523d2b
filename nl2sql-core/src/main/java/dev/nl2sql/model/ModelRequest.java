package dev.nl2sql.model;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Cancellation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of a chat model. Immutable. */
public final class ModelRequest {
  private final List<Message> messages;
  private final List<Tool> tools;
  private final String purpose;
  private final boolean json;
  private final @Nullable String jsonSchema;
  private final OptionalInt maxOutputTokens;
  private final @Nullable Duration timeout;
  private final Cancellation cancellation;
  private final @Nullable Consumer<String> textReceiver;

  private ModelRequest(Builder builder) {
    this.messages = List.copyOf(builder.messages);
    this.tools = builder.tools;
    this.purpose = builder.purpose;
    this.json = builder.json;
    this.jsonSchema = builder.jsonSchema;
    this.maxOutputTokens = builder.maxOutputTokens;
    this.timeout = builder.timeout;
    this.cancellation = builder.cancellation;
    this.textReceiver = builder.textReceiver;
  }

  /** Starts a request, which needs at least one message. */
  public static Builder builder() {
    return new Builder();
  }

  /** Starts a request from this one. */
  public Builder toBuilder() {
    Builder builder = new Builder().messages(messages).tools(tools).purpose(purpose).json(json);
    builder.jsonSchema = jsonSchema;
    builder.maxOutputTokens = maxOutputTokens;
    builder.timeout = timeout;
    return builder.cancellation(cancellation).textReceiver(textReceiver);
  }

  /** The exchange so far, oldest first. */
  public List<Message> messages() {
    return messages;
  }

  /** The tools that the model may call. */
  public List<Tool> tools() {
    return tools;
  }

  /**
   * What the call is for, such as "intent", "generation" or "verification". It is not sent to the
   * model.
   */
  public String purpose() {
    return purpose;
  }

  /** Whether the reply should be one JSON object. Not every provider can enforce that. */
  public boolean wantsJson() {
    return json;
  }

  /** The JSON Schema of the reply, as text: a hint that a provider may enforce. */
  public Optional<String> jsonSchema() {
    return Optional.ofNullable(jsonSchema);
  }

  /** The most tokens that the reply may take, if the caller has a limit. */
  public OptionalInt maxOutputTokens() {
    return maxOutputTokens;
  }

  /** How long the caller will wait, retries included, if it has a limit. */
  public Optional<Duration> timeout() {
    return Optional.ofNullable(timeout);
  }

  /** The signal that stops the call. */
  public Cancellation cancellation() {
    return cancellation;
  }

  /**
   * Who wants the reply's text while it is being written, if anyone does. A model that cannot
   * stream ignores this. One that can passes the fragments in order, each once, on the calling
   * thread and before it returns: joined, they are the reply's {@linkplain ModelReply#text() text}.
   * A call may still fail after some have been passed. What the receiver throws ends the call and
   * reaches the caller.
   */
  public Optional<Consumer<String>> textReceiver() {
    return Optional.ofNullable(textReceiver);
  }

  @Override
  public String toString() {
    return "ModelRequest[" + purpose + ", " + messages.size() + " messages]";
  }

  /** Builds a {@link ModelRequest}. Not thread-safe. */
  public static final class Builder {
    private List<Message> messages = new ArrayList<>();
    private List<Tool> tools = List.of();
    private String purpose = "";
    private boolean json;
    private @Nullable String jsonSchema;
    private OptionalInt maxOutputTokens = OptionalInt.empty();
    private @Nullable Duration timeout;
    private Cancellation cancellation = new Cancellation();
    private @Nullable Consumer<String> textReceiver;

    private Builder() {}

    /** Adds a message after the others. */
    public Builder message(Message message) {
      messages.add(requireNonNull(message, "message"));
      return this;
    }

    /** Replaces the messages. */
    public Builder messages(List<Message> messages) {
      this.messages = new ArrayList<>(messages);
      return this;
    }

    /** Replaces the tools; none by default. */
    public Builder tools(List<Tool> tools) {
      this.tools = List.copyOf(tools);
      return this;
    }

    /** Says what the call is for; empty by default. */
    public Builder purpose(String purpose) {
      this.purpose = requireNonNull(purpose, "purpose");
      return this;
    }

    /** Asks for one JSON object; off by default. Turning it off drops the schema. */
    public Builder json(boolean json) {
      this.json = json;
      if (!json) {
        jsonSchema = null;
      }
      return this;
    }

    /** Asks for one JSON object that fits this JSON Schema. */
    public Builder jsonSchema(String jsonSchema) {
      this.jsonSchema = requireNonNull(jsonSchema, "jsonSchema");
      return json(true);
    }

    /**
     * Caps the reply, reasoning included; by default the model's own limit holds.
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

    /** Bounds the call, retries included. Zero or less has run out. */
    public Builder timeout(Duration timeout) {
      this.timeout = requireNonNull(timeout, "timeout");
      return this;
    }

    /** Sets the signal that stops the call. */
    public Builder cancellation(Cancellation cancellation) {
      this.cancellation = requireNonNull(cancellation, "cancellation");
      return this;
    }

    /**
     * Asks for the text {@linkplain ModelRequest#textReceiver() as it is written}, or with null,
     * the default, only for the whole reply.
     */
    public Builder textReceiver(@Nullable Consumer<String> textReceiver) {
      this.textReceiver = textReceiver;
      return this;
    }

    /**
     * Builds the request.
     *
     * @throws IllegalStateException if there is no message
     */
    public ModelRequest build() {
      if (messages.isEmpty()) {
        throw new IllegalStateException("A model request needs at least one message");
      }
      return new ModelRequest(this);
    }
  }
}
