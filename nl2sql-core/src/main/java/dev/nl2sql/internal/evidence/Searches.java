package dev.nl2sql.internal.evidence;

import dev.nl2sql.retrieval.KnowledgeSearch;
import dev.nl2sql.retrieval.Reranker;
import dev.nl2sql.retrieval.SchemaRetriever;
import dev.nl2sql.retrieval.ValueSearch;
import java.util.Optional;

/**
 * The searches of an instance, and how much of what they find a prompt may hold.
 *
 * @param tokenBudget for the schema; knowledge and values each get a part as much again
 */
public record Searches(
    Optional<SchemaRetriever> tables,
    KnowledgeSearch knowledge,
    Optional<Reranker> reranker,
    ValueSearch values,
    int tokenBudget) {

  Searches within(int tokens) {
    return new Searches(tables, knowledge, reranker, values, tokens);
  }
}
