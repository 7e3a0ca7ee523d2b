package dev.nl2sql.examples;

import dev.nl2sql.Answer;
import dev.nl2sql.Session;
import java.util.Optional;
import java.util.function.Function;

/** Lets a person see, and perhaps edit, the SQL before it runs. */
public final class ApproveBeforeRunning {
  private ApproveBeforeRunning() {}

  /**
   * Returns the answer, or empty if the SQL was turned down.
   *
   * @param review is shown the SQL, and returns what to run or empty
   */
  public static Optional<Answer> ask(
      Session session, String question, Function<String, Optional<String>> review) {
    Answer draft = session.generate(question);
    if (draft.status() != Answer.Status.GENERATED) {
      return Optional.of(draft);
    }
    // What comes back passes the guard and the policy again, so an edit can do no harm.
    return review.apply(draft.sql().orElseThrow()).map(session::run);
  }
}
