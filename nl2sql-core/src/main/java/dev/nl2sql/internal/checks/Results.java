package dev.nl2sql.internal.checks;

import dev.nl2sql.QueryResult;

/** What the checks read from a result. */
public final class Results {
  private Results() {}

  /** Whether there are no rows, or one row of only zeros and NULLs. */
  public static boolean foundNothing(QueryResult result) {
    return result.rows().isEmpty()
        || (result.rows().size() == 1
            && result.rows().get(0).stream()
                .allMatch(
                    cell ->
                        cell == null
                            || (cell instanceof Number number && number.doubleValue() == 0)));
  }
}
