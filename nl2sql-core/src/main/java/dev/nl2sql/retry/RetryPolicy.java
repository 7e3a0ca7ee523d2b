package dev.nl2sql.retry;

import dev.nl2sql.Attempt;
import dev.nl2sql.ProblemCode;
import java.util.List;

/**
 * Decides what follows a failed attempt. It is not asked about what other SQL cannot mend, such as
 * a refusal, a lost connection or a wrong key. For you to implement; it must be thread-safe.
 */
@FunctionalInterface
public interface RetryPolicy {
  /** The most attempts that any policy gets. */
  int ATTEMPT_LIMIT = 20;

  /** What follows a failed attempt. Releases may add more. */
  enum Decision {
    /** Send the SQL and its problems back to the generator. */
    REPAIR,
    /** The same, after choosing tables anew if some were left out. */
    RETRIEVE_AGAIN,
    /** Give up. */
    STOP
  }

  /** Returns what to do next. */
  Decision decide(RetryRequest request);

  /**
   * Returns the standard policy, which is used with 3 attempts by default. It retrieves again when
   * the tables were at fault, and stops after a timeout to spare the database another.
   *
   * @throws IllegalArgumentException unless {@code limit} is from 1 to {@link #ATTEMPT_LIMIT}
   */
  static RetryPolicy maxAttempts(int limit) {
    if (limit < 1 || limit > ATTEMPT_LIMIT) {
      throw new IllegalArgumentException(
          "maxAttempts must be from 1 to " + ATTEMPT_LIMIT + ": " + limit);
    }
    return request -> {
      List<Attempt> attempts = request.attempts();
      Attempt last = attempts.get(attempts.size() - 1);
      if (attempts.size() >= limit || last.has(ProblemCode.QUERY_TIMEOUT)) {
        return Decision.STOP;
      }
      return last.has(ProblemCode.WRONG_TABLES) || last.has(ProblemCode.UNKNOWN_TABLE)
          ? Decision.RETRIEVE_AGAIN
          : Decision.REPAIR;
    };
  }
}
