package dev.nl2sql.model;

/**
 * A chat model. For you to implement; it must be thread-safe, and should honour the request's
 * timeout and cancellation. One that is {@link AutoCloseable} is closed by whoever made it.
 *
 * <p>When a question is cancelled or its deadline passes, the calling thread is also interrupted,
 * so a model that wraps a blocking client needs no thread or timer of its own.
 *
 * <p>Turn your client's failures into a {@link ModelException}: its kind decides the answer's
 * problem code, and whether a standby takes over. Any other exception fails the question as {@code
 * extension_failed}.
 */
@FunctionalInterface
public interface LanguageModel {
  /**
   * Sends the messages and waits for the whole reply.
   *
   * @throws ModelException if there is no reply
   */
  ModelReply complete(ModelRequest request);

  /** The model's name in events and traces, such as {@code gpt-4.1}; empty by default. */
  default String name() {
    return "";
  }

  /** Who serves the model, as traces should show it, such as {@code openai}; empty by default. */
  default String provider() {
    return "";
  }
}
