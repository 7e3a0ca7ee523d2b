package dev.nl2sql.retrieval;

import java.util.List;

/**
 * Finds how the database spells the values that a question mentions. For you to implement; it must
 * be thread-safe, and may offer only values that the asking user can read.
 */
@FunctionalInterface
public interface ValueSearch {
  /** Returns the mentioned values, best first, and then a few samples of each column. */
  List<StoredValue> search(ValueRequest request);
}
