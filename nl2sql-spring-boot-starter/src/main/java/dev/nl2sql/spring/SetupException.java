package dev.nl2sql.spring;

import org.jspecify.annotations.Nullable;

/** Why the bean cannot be made, and what to do about it. Neither holds a secret. */
final class SetupException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String description;
  private final String action;

  SetupException(String description, String action) {
    this(description, action, null);
  }

  SetupException(String description, String action, @Nullable Throwable cause) {
    // A test's context has no failure analysis, so the message says it all.
    super(description + "\n" + action, cause);
    this.description = description;
    this.action = action;
  }

  String description() {
    return description;
  }

  String action() {
    return action;
  }
}
