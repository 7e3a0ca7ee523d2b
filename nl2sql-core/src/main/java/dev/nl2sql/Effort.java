package dev.nl2sql;

/**
 * How many model calls a question is worth. A stage set on the builder runs at every effort.
 * Releases may add more.
 */
public enum Effort {
  /** One call, which writes the SQL, asks back or declines; more only to repair a failure. */
  FAST,
  /** Three calls: analysing the question, writing the SQL, and judging the result. The default. */
  BALANCED,
  /**
   * As {@link #BALANCED}, but the model also chooses the tables, columns and knowledge, and three
   * candidates are written side by side and {@linkplain Answer#vote() voted on} by their results.
   * It takes at most 20 calls when nothing fails.
   */
  THOROUGH
}
