package dev.nl2sql;

import org.jspecify.annotations.Nullable;

/**
 * The library was set up wrongly, or something that it was pointed at cannot be used. The message
 * names the cause, says what to do, and holds no secret.
 */
public final class ConfigurationException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates an exception with no underlying cause. */
  public ConfigurationException(String message) {
    super(message);
  }

  /** Creates an exception that keeps its underlying cause for the application's log. */
  public ConfigurationException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
