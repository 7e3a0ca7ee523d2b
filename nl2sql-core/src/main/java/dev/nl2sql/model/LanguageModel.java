package dev.nl2sql.model;

/**
 * A chat model. Implementations must be thread-safe, and should honour the request's timeout and
 * cancellation. One that is {@link AutoCloseable} is closed by whoever made it.
 */
@FunctionalInterface
public interface LanguageModel {
  /**
   * Sends the messages and waits for the whole reply.
   *
   * @throws ModelException if there is no reply
   */
  ModelReply complete(ModelRequest request);
}
