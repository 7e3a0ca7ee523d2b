package dev.nl2sql.jdbc;

import java.util.Optional;

/**
 * Has the last word before a query runs, to audit it or to refuse a costly scan. Sees every query,
 * the library's samples and probes included, but no dry run. If it throws, the query does not run.
 * Applications implement this; it must be thread-safe.
 */
@FunctionalInterface
public interface ExecutionHook {
  /** Returns why the query must not run, in words that its user may read, or empty to let it. */
  Optional<String> refusal(PendingQuery query);
}
