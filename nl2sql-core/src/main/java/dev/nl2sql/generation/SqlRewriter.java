package dev.nl2sql.generation;

/**
 * Changes generated SQL before it is checked. What it returns passes the guard like any other SQL.
 * For you to implement; it must be thread-safe.
 */
@FunctionalInterface
public interface SqlRewriter {
  /**
   * Returns the SQL to go on with, with a warning for any change of meaning. Abstain to leave the
   * SQL as it is, or return {@link Candidate#failed} to send it to repair.
   */
  Candidate rewrite(RewriteRequest request);
}
