package dev.nl2sql.retrieval;

import java.util.List;

/**
 * Gives a second opinion on knowledge hits, with a cross-encoder for example. For you to implement;
 * it must be thread-safe.
 */
@FunctionalInterface
public interface Reranker {
  /**
   * Returns the hits that were found for a request in a better order, best first. It may drop hits
   * and change their scores; items that it adds are ignored.
   */
  List<KnowledgeHit> rerank(KnowledgeRequest request, List<KnowledgeHit> hits);
}
