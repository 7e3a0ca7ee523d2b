package dev.nl2sql.feedback;

import dev.nl2sql.Answer;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Session;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Item;
import dev.nl2sql.knowledge.Term;
import java.util.List;

/**
 * An example or term that has passed the checks as the user who wrote it.
 *
 * @param warnings what the checks found likely to be wrong
 */
record Proposal(Item lesson, List<Problem> warnings) {
  /** Refuses what is too long, and SQL that the user could not run. Semantic SQL is compiled. */
  static Proposal check(Item lesson, Session writer) {
    if (lesson instanceof Term term) {
      return new Proposal(TextLimits.term(term), List.of());
    }
    if (!(lesson instanceof Example example)) {
      throw TextLimits.invalid("Feedback teaches an Example or a Term, not " + lesson.kind() + ".");
    }
    String question = TextLimits.question(example.question());
    Answer checked = writer.dryRun(TextLimits.sql(example.sql()));
    if (checked.status() != Answer.Status.GENERATED) {
      Problem problem = checked.problem().orElseThrow();
      throw problem.code().equals(ProblemCode.DATABASE_UNAVAILABLE)
          ? new FeedbackException(
              FeedbackException.Kind.UNAVAILABLE,
              "The SQL could not be checked: " + problem.message())
          : TextLimits.invalid("The SQL was not accepted: " + problem.message());
    }
    return new Proposal(
        Example.of(question, TextLimits.sql(checked.sql().orElseThrow())), checked.warnings());
  }
}
