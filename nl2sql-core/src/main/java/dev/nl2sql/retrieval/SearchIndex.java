package dev.nl2sql.retrieval;

/**
 * The three searches over one database and its knowledge. Implement it, with a {@link
 * SearchIndexProvider}, to replace all three; it must be thread-safe.
 */
public interface SearchIndex extends AutoCloseable {
  /** Finds tables. The retriever follows later updates. */
  SchemaRetriever tables();

  /** Finds knowledge. The search follows later updates. */
  KnowledgeSearch knowledge();

  /** Finds stored values. The search follows later updates. */
  ValueSearch values();

  /** Takes in a changed catalog or knowledge. Questions go on meanwhile. */
  void update(IndexSource source);

  /** Releases the index's memory. */
  @Override
  void close();
}
