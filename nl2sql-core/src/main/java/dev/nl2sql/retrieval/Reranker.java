package dev.nl2sql.retrieval;

import java.util.List;

/** Gives a second opinion on knowledge hits, with a cross-encoder for example. */
@FunctionalInterface
public interface Reranker {
  /**
   * Returns the hits in a better order, best first. It may drop hits and change their scores; items
   * that it adds are ignored.
   */
  List<KnowledgeHit> rerank(String question, List<KnowledgeHit> hits);
}
