package dev.nl2sql.retrieval;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.knowledge.BoundKnowledge;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.sql.Catalog;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a {@link SearchIndex} is made from. Immutable. */
public final class IndexSource {
  private final Catalog catalog;
  private final BoundKnowledge knowledge;
  private final @Nullable EmbeddingModel embeddingModel;
  private final @Nullable Path embeddingCache;
  private final boolean sampleValues;

  private IndexSource(Builder builder) {
    this.catalog = builder.catalog;
    this.knowledge = builder.knowledge;
    this.embeddingModel = builder.embeddingModel;
    this.embeddingCache = builder.embeddingCache;
    this.sampleValues = builder.sampleValues;
  }

  /** Starts with the defaults. */
  public static Builder builder(Catalog catalog, BoundKnowledge knowledge) {
    return new Builder(catalog, knowledge);
  }

  /** The whole catalog, before any user's permissions. */
  public Catalog catalog() {
    return catalog;
  }

  /** All the knowledge, before any user's permissions. */
  public BoundKnowledge knowledge() {
    return knowledge;
  }

  /** The model that embeds tables and knowledge; without one, search goes by words alone. */
  public Optional<EmbeddingModel> embeddingModel() {
    return Optional.ofNullable(embeddingModel);
  }

  /** The folder that keeps embeddings across restarts. */
  public Optional<Path> embeddingCache() {
    return Optional.ofNullable(embeddingCache);
  }

  /** Whether stored values may be read from the database. */
  public boolean sampleValues() {
    return sampleValues;
  }

  /** Builds an {@link IndexSource}. Not thread-safe. */
  public static final class Builder {
    private final Catalog catalog;
    private final BoundKnowledge knowledge;
    private @Nullable EmbeddingModel embeddingModel;
    private @Nullable Path embeddingCache;
    private boolean sampleValues = true;

    private Builder(Catalog catalog, BoundKnowledge knowledge) {
      this.catalog = requireNonNull(catalog, "catalog");
      this.knowledge = requireNonNull(knowledge, "knowledge");
    }

    /** Sets the embedding model, none by default. */
    public Builder embeddingModel(EmbeddingModel embeddingModel) {
      this.embeddingModel = requireNonNull(embeddingModel, "embeddingModel");
      return this;
    }

    /** Sets a folder that keeps embeddings across restarts, none by default. */
    public Builder embeddingCache(Path embeddingCache) {
      this.embeddingCache = requireNonNull(embeddingCache, "embeddingCache");
      return this;
    }

    /** Sets whether stored values may be read from the database, true by default. */
    public Builder sampleValues(boolean sampleValues) {
      this.sampleValues = sampleValues;
      return this;
    }

    /** Returns the source. */
    public IndexSource build() {
      return new IndexSource(this);
    }
  }
}
