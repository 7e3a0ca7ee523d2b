package dev.nl2sql.sql;

import org.jspecify.annotations.Nullable;

/** Permissions cannot be applied, so nothing may run. The message names the rule and the cause. */
public final class PermissionsException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Creates one with a message for the policy's author. */
  public PermissionsException(String message) {
    super(message);
  }

  /** Creates one with a message for the policy's author, and its cause. */
  public PermissionsException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
