package dev.nl2sql.retrieval;

import java.util.List;

/** Finds the knowledge that bears on a question. For you to implement; it must be thread-safe. */
@FunctionalInterface
public interface KnowledgeSearch {
  /** Returns at most {@link KnowledgeRequest#maxHits()} items of the request's view, best first. */
  List<KnowledgeHit> search(KnowledgeRequest request);
}
