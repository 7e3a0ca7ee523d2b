package dev.nl2sql.jdbc.internal.rows;

import java.sql.SQLException;

/** The next row does not fit in the bytes that are left. */
public final class TooLargeException extends SQLException {
  private static final long serialVersionUID = 1L;

  public TooLargeException() {
    super("A row is beyond the limit on bytes");
  }
}
