package dev.nl2sql.retrieval;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.knowledge.Item;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.view.UserView;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@link KnowledgeSearch} is asked. Immutable. */
public final class KnowledgeRequest {
  private final UserView view;
  private final String question;
  private final Set<Item.Kind> kinds;
  private final List<TableName> tables;
  private final int maxHits;
  private final @Nullable Reranker reranker;
  private final @Nullable EmbeddingModel embeddingModel;

  private KnowledgeRequest(Builder builder) {
    this.view = builder.view;
    this.question = builder.question;
    this.kinds = builder.kinds;
    this.tables = builder.tables;
    this.maxHits = builder.maxHits;
    this.reranker = builder.reranker;
    this.embeddingModel = builder.embeddingModel;
  }

  /** Starts with the defaults. */
  public static Builder builder(UserView view, String question) {
    return new Builder(view, question);
  }

  /** What the asking user may see. */
  public UserView view() {
    return view;
  }

  /** The question, in the user's words. */
  public String question() {
    return question;
  }

  /** The kinds of item wanted. */
  public Set<Item.Kind> kinds() {
    return kinds;
  }

  /** The tables chosen for the question, best first. Items about them are preferred. */
  public List<TableName> tables() {
    return tables;
  }

  /** The most hits to return. */
  public int maxHits() {
    return maxHits;
  }

  /** What reorders the best hits before the top ones are taken. */
  public Optional<Reranker> reranker() {
    return Optional.ofNullable(reranker);
  }

  /** The model to embed the question with; without one, the index uses its own, if it has one. */
  public Optional<EmbeddingModel> embeddingModel() {
    return Optional.ofNullable(embeddingModel);
  }

  /** Builds a {@link KnowledgeRequest}. Not thread-safe. */
  public static final class Builder {
    private final UserView view;
    private final String question;
    private Set<Item.Kind> kinds = Collections.unmodifiableSet(EnumSet.allOf(Item.Kind.class));
    private List<TableName> tables = List.of();
    private int maxHits = 8;
    private @Nullable Reranker reranker;
    private @Nullable EmbeddingModel embeddingModel;

    private Builder(UserView view, String question) {
      this.view = requireNonNull(view, "view");
      this.question = requireNonNull(question, "question");
    }

    /** Sets the kinds of item wanted, all by default. */
    public Builder kinds(Set<Item.Kind> kinds) {
      Set<Item.Kind> copy = EnumSet.noneOf(Item.Kind.class);
      copy.addAll(kinds);
      this.kinds = Collections.unmodifiableSet(copy);
      return this;
    }

    /** Sets the tables chosen for the question, none by default. */
    public Builder tables(List<TableName> tables) {
      this.tables = List.copyOf(tables);
      return this;
    }

    /**
     * Sets the most hits to return, 8 by default.
     *
     * @throws IllegalArgumentException if {@code maxHits} is not positive
     */
    public Builder maxHits(int maxHits) {
      if (maxHits < 1) {
        throw new IllegalArgumentException("maxHits must be positive: " + maxHits);
      }
      this.maxHits = maxHits;
      return this;
    }

    /** Sets a reranker, none by default. */
    public Builder reranker(Reranker reranker) {
      this.reranker = requireNonNull(reranker, "reranker");
      return this;
    }

    /** Sets the model for this question. It must share the vector space of the index's model. */
    public Builder embeddingModel(EmbeddingModel embeddingModel) {
      this.embeddingModel = requireNonNull(embeddingModel, "embeddingModel");
      return this;
    }

    /** Returns the request. */
    public KnowledgeRequest build() {
      return new KnowledgeRequest(this);
    }
  }
}
