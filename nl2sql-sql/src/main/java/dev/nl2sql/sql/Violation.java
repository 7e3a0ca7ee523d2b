package dev.nl2sql.sql;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One reason why a query is refused. Immutable. */
public final class Violation {
  /** What is wrong. Releases may add more. */
  public enum Kind {
    /** The text is malformed. */
    SYNTAX_ERROR,
    /** It holds more than one statement. */
    MULTIPLE_STATEMENTS,
    /** It would change or lock something. */
    NOT_READ_ONLY,
    /** A table does not exist, or is hidden. */
    UNKNOWN_TABLE,
    /** A column does not exist, or is hidden. */
    UNKNOWN_COLUMN,
    /** A name could mean more than one column. */
    AMBIGUOUS_COLUMN,
    /** It calls a function that is not on the allowed list. */
    FUNCTION_NOT_ALLOWED,
    /** It uses something that the guard does not understand. */
    UNSUPPORTED_SQL,
    /** It is too long or too deeply nested. */
    SQL_TOO_COMPLEX
  }

  private final Kind kind;
  private final String message;
  private final int line;
  private final int column;

  private Violation(Kind kind, String message, int line, int column) {
    this.kind = kind;
    this.message = message;
    this.line = line;
    this.column = column;
  }

  /** Returns a violation at a line and column, both counted from 1. */
  public static Violation of(Kind kind, String message, int line, int column) {
    return new Violation(kind, message, line, column);
  }

  /** Returns what is wrong. */
  public Kind kind() {
    return kind;
  }

  /** Returns the fault and how to mend it. It names nothing that the user may not see. */
  public String message() {
    return message;
  }

  /** Returns the line in the checked text, from 1. */
  public int line() {
    return line;
  }

  /** Returns the column in that line, from 1. */
  public int column() {
    return column;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Violation that
        && kind == that.kind
        && message.equals(that.message)
        && line == that.line
        && column == that.column;
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, message, line, column);
  }

  @Override
  public String toString() {
    return kind + " at " + line + ":" + column + ": " + message;
  }
}
