package dev.nl2sql.internal.evidence;

import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.retrieval.RetrievalRequest;
import dev.nl2sql.sql.TableName;

/** Keeps out the tables that would answer for a period whose rows they have already deleted. */
final class Retention {
  private Retention() {}

  /** Whether {@code table}, for all that is known, still has rows of the question's first day. */
  static boolean covers(RetrievalRequest request, TableName table) {
    return request
        .earliestDate()
        .flatMap(
            earliest ->
                request
                    .view()
                    .knowledge()
                    .table(table)
                    .flatMap(TableNotes::retention)
                    .map(kept -> !earliest.isBefore(request.today().minus(kept))))
        .orElse(true);
  }
}
