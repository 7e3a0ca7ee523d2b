package dev.nl2sql.retrieval;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.knowledge.Item;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An item of knowledge that bears on a question. Immutable. */
public final class KnowledgeHit {
  private final Item item;
  private final double score;

  private KnowledgeHit(Item item, double score) {
    this.item = requireNonNull(item, "item");
    this.score = score;
  }

  /** Returns a hit. */
  public static KnowledgeHit of(Item item, double score) {
    return new KnowledgeHit(item, score);
  }

  /** What was found. */
  public Item item() {
    return item;
  }

  /** Higher is better; comparable only within one search. */
  public double score() {
    return score;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KnowledgeHit that
        && item.equals(that.item)
        && Double.compare(score, that.score) == 0;
  }

  @Override
  public int hashCode() {
    return Objects.hash(item, score);
  }

  @Override
  public String toString() {
    return item.title() + " (" + score + ")";
  }
}
