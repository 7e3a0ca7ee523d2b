package dev.nl2sql.assistant.agent;

import org.jspecify.annotations.Nullable;

/**
 * A failure of a tool whose message goes to the model, up to 4,000 characters, and should say what
 * to do instead.
 */
public final class ToolException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates one with a message that holds no secret and no stored value. */
  public ToolException(String message) {
    super(message);
  }

  /** Creates one with a cause, which the model does not see. */
  public ToolException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
