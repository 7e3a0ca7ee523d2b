package dev.nl2sql.retrieval;

/**
 * Makes a {@link SearchIndex}; found through {@link java.util.ServiceLoader}. {@code
 * nl2sql-retrieval-lucene} has one; yours must be thread-safe.
 */
@FunctionalInterface
public interface SearchIndexProvider {
  /** Indexes {@code source}. The caller closes the index. */
  SearchIndex open(IndexSource source);
}
