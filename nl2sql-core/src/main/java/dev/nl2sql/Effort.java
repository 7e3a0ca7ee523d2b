package dev.nl2sql;

/** How many model calls a question is worth. A stage set on the builder runs at every effort. */
public enum Effort {
  /** One call, which writes the SQL, asks back or declines; more only to repair a failure. */
  FAST,
  /** Three calls: analysing the question, writing the SQL, and judging the result. The default. */
  BALANCED
}
