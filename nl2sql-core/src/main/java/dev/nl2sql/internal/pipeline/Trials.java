package dev.nl2sql.internal.pipeline;

import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.GenerationRequest;
import dev.nl2sql.sql.ResolvedQuery;
import dev.nl2sql.view.UserView;

/** Tries generated SQL. */
@FunctionalInterface
interface Trials {
  /** Takes the SQL of {@code candidate} as far as it gets; {@code byModel} tells who wrote it. */
  Trial run(Candidate candidate, boolean byModel, GenerationRequest request);

  /** The text that is equal for the same query, however it was spaced. */
  static String identity(UserView view, String sql) {
    return view.check(sql).query().map(ResolvedQuery::fingerprint).orElseGet(sql::strip);
  }
}
