package dev.nl2sql.retrieval;

import java.util.List;

/**
 * The stage that chooses the tables for a question. For you to implement; it must be thread-safe.
 */
@FunctionalInterface
public interface SchemaRetriever {
  /**
   * Returns at most {@link RetrievalRequest#maxTables()} tables of the request's view, best first,
   * or none if nothing matches.
   */
  List<RankedTable> retrieve(RetrievalRequest request);
}
