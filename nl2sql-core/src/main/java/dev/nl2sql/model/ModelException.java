package dev.nl2sql.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A model gave no reply. The message names the cause, says what to do, and holds no secret. */
public final class ModelException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why there was no reply. Releases may add more. */
  public enum Kind {
    /** The key is missing, wrong, or not allowed to use the model. */
    CREDENTIALS,
    /** The account has no credit or quota left; waiting a moment will not help. */
    QUOTA,
    /**
     * The server cannot be reached, is overloaded, or answered with something else than a reply.
     */
    UNAVAILABLE,
    /** The prompt is longer than the model can read; a shorter one may succeed. */
    CONTEXT_OVERFLOW,
    /** The provider refused the request as it stands: an unknown model, say, or a bad parameter. */
    REJECTED,
    /** The request was not sent, because its sensitive values could not be looked for. */
    WITHHELD,
    /** The time allowed ran out. */
    TIMEOUT,
    /** The question has used up its calls or tokens. A model itself never reports this. */
    OVER_BUDGET,
    /** The caller cancelled the request or was interrupted. */
    CANCELLED
  }

  private final Kind kind;

  /** Creates an exception with no underlying cause. */
  public ModelException(Kind kind, String message) {
    this(kind, message, null);
  }

  /** Creates an exception that keeps its underlying cause for the application's log. */
  public ModelException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = requireNonNull(kind, "kind");
  }

  /** Why there was no reply. */
  public Kind kind() {
    return kind;
  }
}
