package dev.nl2sql.semantic.internal.rules.plan;

/** Ends the attempt to make sense of one way of parsing a question. */
public final class Unreadable extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Most parses of a question end this way, so no stack trace is taken. */
  public Unreadable(String why) {
    super(why, null, false, false);
  }

  /** Throws unless a rule of the grammar holds. */
  public static void require(boolean holds, String rule) {
    if (!holds) {
      throw new Unreadable(rule);
    }
  }
}
