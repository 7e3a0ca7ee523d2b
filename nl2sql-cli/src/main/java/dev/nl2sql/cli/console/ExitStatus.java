package dev.nl2sql.cli.console;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.feedback.FeedbackException;
import java.util.Set;

/** What the process returns. */
public final class ExitStatus {
  /** Answered, or the batch was processed. */
  public static final int OK = 0;

  /** Refused, failed, or in need of clarification. */
  public static final int NOT_ANSWERED = 1;

  /** Wrong usage or configuration. */
  public static final int SET_UP = 2;

  private static final Set<ProblemCode> SET_UP_FAULTS =
      Set.of(
          ProblemCode.INVALID_QUESTION,
          ProblemCode.MODEL_CREDENTIALS,
          ProblemCode.DATABASE_UNAVAILABLE);

  private ExitStatus() {}

  public static int of(FeedbackException failure) {
    return switch (failure.kind()) {
      case UNAVAILABLE, UNREADABLE -> SET_UP;
      case INVALID, TOO_MANY, NOT_FOUND, CONFLICT -> NOT_ANSWERED;
    };
  }

  public static int of(Reply reply) {
    return reply.succeeded() ? OK : reply.problem().map(ExitStatus::of).orElse(NOT_ANSWERED);
  }

  public static int of(Problem problem) {
    return SET_UP_FAULTS.contains(problem.code()) ? SET_UP : NOT_ANSWERED;
  }
}
