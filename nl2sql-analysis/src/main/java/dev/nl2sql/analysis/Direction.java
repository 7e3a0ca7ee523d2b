package dev.nl2sql.analysis;

/** The side of its expected value on which an actual value lies. */
public enum Direction {
  /** Above what was expected. */
  UP,
  /** Below what was expected. */
  DOWN
}
