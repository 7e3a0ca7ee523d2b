package dev.nl2sql.model;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a chat model said, why it stopped, and what that cost. Immutable. */
public final class ModelReply {
  /** Why the model stopped. Releases may add more. */
  public enum FinishReason {
    /** It had finished. */
    STOP,
    /** It ran out of tokens. The text is cut off, even if it looks whole. */
    LENGTH,
    /** It waits for the results of its tool calls. */
    TOOL_CALLS,
    /** It refused, or a content filter stepped in. The text holds the reason if one was given. */
    FILTERED,
    /** For a reason of the provider's own. */
    OTHER
  }

  private final Message message;
  private final FinishReason finishReason;
  private final long inputTokens;
  private final long outputTokens;
  private final long cachedInputTokens;

  private ModelReply(
      Message message,
      FinishReason finishReason,
      long inputTokens,
      long outputTokens,
      long cachedInputTokens) {
    if (inputTokens < 0 || outputTokens < 0 || cachedInputTokens < 0) {
      throw new IllegalArgumentException("Token counts must not be negative");
    }
    this.message = message;
    this.finishReason = requireNonNull(finishReason, "finishReason");
    this.inputTokens = inputTokens;
    this.outputTokens = outputTokens;
    this.cachedInputTokens = cachedInputTokens;
  }

  /** A finished reply with no token counts. */
  public static ModelReply of(String text) {
    return of(Message.assistant(text));
  }

  /**
   * A reply with no token counts, finished unless it calls tools.
   *
   * @throws IllegalArgumentException if the message is not an assistant's
   */
  public static ModelReply of(Message message) {
    if (message.role() != Message.Role.ASSISTANT) {
      throw new IllegalArgumentException("A reply is an assistant's message: " + message.role());
    }
    var reason = message.toolCalls().isEmpty() ? FinishReason.STOP : FinishReason.TOOL_CALLS;
    return new ModelReply(message, reason, 0, 0, 0);
  }

  /** Sets why the model stopped. */
  public ModelReply withFinishReason(FinishReason finishReason) {
    return new ModelReply(message, finishReason, inputTokens, outputTokens, cachedInputTokens);
  }

  /** Sets the tokens read and written. */
  public ModelReply withTokens(long inputTokens, long outputTokens) {
    return new ModelReply(message, finishReason, inputTokens, outputTokens, cachedInputTokens);
  }

  /** Sets how many of the input tokens the provider had cached. */
  public ModelReply withCachedInputTokens(long cachedInputTokens) {
    return new ModelReply(message, finishReason, inputTokens, outputTokens, cachedInputTokens);
  }

  /** The reply as a message, to be sent back as it is when the exchange goes on. */
  public Message message() {
    return message;
  }

  /** What the model said. May be empty, and may hold reasoning that the model wrote inline. */
  public String text() {
    return message.text();
  }

  /** Why the model stopped. */
  public FinishReason finishReason() {
    return finishReason;
  }

  /** The tokens read, cached ones included; 0 if the provider did not say. */
  public long inputTokens() {
    return inputTokens;
  }

  /** The tokens written, reasoning included; 0 if the provider did not say. */
  public long outputTokens() {
    return outputTokens;
  }

  /** How many of the input tokens the provider had cached; 0 if it did not say. */
  public long cachedInputTokens() {
    return cachedInputTokens;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ModelReply that
        && message.equals(that.message)
        && finishReason == that.finishReason
        && inputTokens == that.inputTokens
        && outputTokens == that.outputTokens
        && cachedInputTokens == that.cachedInputTokens;
  }

  @Override
  public int hashCode() {
    return Objects.hash(message, finishReason, inputTokens, outputTokens, cachedInputTokens);
  }

  @Override
  public String toString() {
    return "ModelReply[" + finishReason + ", " + message + "]";
  }
}
