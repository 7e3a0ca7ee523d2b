package dev.nl2sql.retrieval;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.knowledge.Item;

/**
 * An item of knowledge that bears on a question.
 *
 * @param item what was found
 * @param score higher is better; comparable only within one search
 */
public record KnowledgeHit(Item item, double score) {
  /** Checks that there is an item. */
  public KnowledgeHit {
    requireNonNull(item, "item");
  }

  /** Returns a hit. */
  public static KnowledgeHit of(Item item, double score) {
    return new KnowledgeHit(item, score);
  }
}
