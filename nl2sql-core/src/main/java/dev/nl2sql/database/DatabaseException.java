package dev.nl2sql.database;

import org.jspecify.annotations.Nullable;

/**
 * A call to a {@link Database} failed. The message may be shown to the user who asked and to a
 * model: it holds no credentials and none of the SQL that permissions added. The cause is the
 * driver's own exception, and belongs in the application's log only.
 */
public final class DatabaseException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What went wrong, which decides whether another attempt can help. Releases may add more. */
  public enum Kind {
    /** The database rejected the query; different SQL may succeed. */
    INVALID_QUERY,
    /** The query was stopped at its time limit. */
    TIMEOUT,
    /** The caller cancelled, or its thread was interrupted. */
    CANCELLED,
    /** One row or value is beyond the limit on bytes. */
    TOO_LARGE,
    /** The application's hook refused the query. */
    REFUSED,
    /** The database account may not do this. */
    PERMISSION_DENIED,
    /** The query's time ran out while it waited for its turn. */
    BUSY,
    /** There is no usable connection, or the credentials were rejected. */
    UNAVAILABLE
  }

  private final Kind kind;

  /** Creates an exception with no underlying cause. */
  public DatabaseException(Kind kind, String message) {
    this(kind, message, null);
  }

  /** Creates an exception that keeps its underlying cause for the application's log. */
  public DatabaseException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  /** What went wrong. */
  public Kind kind() {
    return kind;
  }
}
