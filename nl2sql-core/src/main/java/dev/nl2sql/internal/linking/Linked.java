package dev.nl2sql.internal.linking;

import dev.nl2sql.Problem;
import dev.nl2sql.internal.evidence.Findings;
import java.util.List;

/**
 * The evidence for a question, before and after a model narrowed it.
 *
 * @param warnings about the steps that the model could not take
 */
public record Linked(Findings retrieved, Findings chosen, List<Problem> warnings) {
  /** Evidence that no model has narrowed. */
  public static Linked asRetrieved(Findings findings) {
    return new Linked(findings, findings, List.of());
  }
}
