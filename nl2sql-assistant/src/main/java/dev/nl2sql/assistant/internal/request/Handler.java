package dev.nl2sql.assistant.internal.request;

import dev.nl2sql.assistant.Reply;

/** The part of the assistant that replies on one route. Implementations are thread-safe. */
@FunctionalInterface
public interface Handler {
  /**
   * Replies. The assistant adds the language, the usage and the dialogue. It also turns an
   * exception, such as that of a failed model call, into a reply with the steps reported so far.
   */
  Reply reply(Request request);

  /** Whether the message is plainly this handler's. It must be quick, and call no model. */
  default boolean claims(Request request) {
    return false;
  }

  /** Whether it can reply to a message that took its route, though it may not have claimed it. */
  default boolean covers(Request request) {
    return claims(request);
  }

  /** Whether its replies become turns of the dialogue. */
  default boolean isRemembered() {
    return true;
  }
}
