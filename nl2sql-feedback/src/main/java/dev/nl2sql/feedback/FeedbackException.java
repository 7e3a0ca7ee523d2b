package dev.nl2sql.feedback;

import org.jspecify.annotations.Nullable;

/** Feedback could not be given, read or reviewed. The message says why, and what to do. */
public final class FeedbackException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What went wrong. More may be added. */
  public enum Kind {
    /** A text is blank or too long, or SQL does not pass the checks. */
    INVALID,
    /** The author has too many entries that nobody has reviewed. */
    TOO_MANY,
    /** There is no such entry, or the reviewer may not see it. */
    NOT_FOUND,
    /** Somebody else changed the entry after it was read. */
    CONFLICT,
    /** The store or the database cannot be used just now. */
    UNAVAILABLE,
    /** The store is damaged, is something else, or was written by a newer release. */
    UNREADABLE
  }

  private final Kind kind;

  /** Creates an exception. */
  public FeedbackException(Kind kind, String message) {
    this(kind, message, null);
  }

  /** Creates an exception with a cause. */
  public FeedbackException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  /** What went wrong. */
  public Kind kind() {
    return kind;
  }
}
