package dev.nl2sql.lucene;

import dev.nl2sql.retrieval.IndexSource;
import dev.nl2sql.retrieval.SearchIndex;
import dev.nl2sql.retrieval.SearchIndexProvider;

/**
 * Opens the in-memory index of tables, knowledge and stored values. It is found by itself when this
 * module is on the class path or module path. Thread-safe.
 */
public final class LuceneIndexProvider implements SearchIndexProvider {
  /** Creates the provider, which has no settings. */
  public LuceneIndexProvider() {}

  /**
   * Indexes {@code source} and embeds whatever its cache folder lacks. Reads nothing from the
   * database, and does not fail if the embedding model does.
   */
  @Override
  public SearchIndex open(IndexSource source) {
    return new LuceneIndex(source);
  }
}
