package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.Violation;

/** Ends the check of a text that cannot be read any further. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final Violation.Kind kind;
  private final int offset;

  /** Creates a refusal of what stands at an offset of the source. */
  public Refusal(Violation.Kind kind, String message, int offset) {
    super(message, null, false, false);
    this.kind = kind;
    this.offset = offset;
  }

  /** Returns the violation, with its line and column in the source. */
  public Violation in(String source) {
    int line = 1;
    int lineStart = 0;
    for (int i = source.indexOf('\n'); i >= 0 && i < offset; i = source.indexOf('\n', i + 1)) {
      line++;
      lineStart = i + 1;
    }
    return Violation.of(kind, String.valueOf(getMessage()), line, offset - lineStart + 1);
  }
}
