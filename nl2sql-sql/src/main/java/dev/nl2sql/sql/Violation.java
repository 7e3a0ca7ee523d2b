package dev.nl2sql.sql;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One reason why a query is refused. Immutable. */
public final class Violation {
  /** What is wrong. More kinds may be added. */
  public enum Kind {
    SYNTAX_ERROR,
    MULTIPLE_STATEMENTS,
    NOT_READ_ONLY,
    UNKNOWN_TABLE,
    UNKNOWN_COLUMN,
    AMBIGUOUS_COLUMN,
    FUNCTION_NOT_ALLOWED,
    UNSUPPORTED_SQL,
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
