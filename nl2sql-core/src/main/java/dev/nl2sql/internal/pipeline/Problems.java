package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.internal.gateway.Extensions;
import dev.nl2sql.internal.text.Logs;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.sql.PermissionsException;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives every failure of the guard, the database, the model or an extension its problem code. */
final class Problems {
  private static final Logger LOG = LoggerFactory.getLogger(Problems.class);
  private static final Set<ProblemCode> REFUSALS =
      Set.of(
          ProblemCode.UNANSWERABLE,
          ProblemCode.ACCESS_DENIED,
          ProblemCode.NOT_READ_ONLY,
          ProblemCode.MULTIPLE_STATEMENTS,
          ProblemCode.FUNCTION_NOT_ALLOWED,
          ProblemCode.QUERY_REFUSED);

  private Problems() {}

  /** Whether ending on this problem is a refusal rather than a failure. */
  static boolean isRefusal(Problem problem) {
    return REFUSALS.contains(problem.code());
  }

  static Problem cancelled() {
    return Problem.of(ProblemCode.CANCELLED, "The question was cancelled.");
  }

  static Problem of(DatabaseException failure) {
    ProblemCode code =
        switch (failure.kind()) {
          case INVALID_QUERY -> ProblemCode.INVALID_QUERY;
          case TIMEOUT -> ProblemCode.QUERY_TIMEOUT;
          case CANCELLED -> ProblemCode.CANCELLED;
          case TOO_LARGE -> ProblemCode.RESULT_TOO_LARGE;
          case REFUSED -> ProblemCode.QUERY_REFUSED;
          case PERMISSION_DENIED -> ProblemCode.ACCESS_DENIED;
          case BUSY -> ProblemCode.DATABASE_BUSY;
          case UNAVAILABLE -> ProblemCode.DATABASE_UNAVAILABLE;
        };
    return Problem.of(code, String.valueOf(failure.getMessage()));
  }

  static Problem of(ModelException failure) {
    ProblemCode code =
        switch (failure.kind()) {
          case WITHHELD -> ProblemCode.MASKING_FAILED;
          case CREDENTIALS -> ProblemCode.MODEL_CREDENTIALS;
          case QUOTA, UNAVAILABLE, TIMEOUT -> ProblemCode.MODEL_UNAVAILABLE;
          case CONTEXT_OVERFLOW, REJECTED -> ProblemCode.MODEL_REJECTED;
          case OVER_BUDGET -> ProblemCode.BUDGET_EXCEEDED;
          case CANCELLED -> ProblemCode.CANCELLED;
        };
    return Problem.of(code, String.valueOf(failure.getMessage()));
  }

  /** What listeners are told of work that ended by throwing. */
  static Problem thrown(Throwable failure) {
    return failure instanceof ModelException known
        ? of(known)
        : Problem.of(
            failure instanceof PermissionsException
                ? ProblemCode.ACCESS_DENIED
                : ProblemCode.EXTENSION_FAILED,
            failure.toString());
  }

  static Problem of(Extensions.Failure failure) {
    LOG.error("A question failed in plugged-in code", Logs.withoutData(LOG, failure));
    return Problem.of(ProblemCode.EXTENSION_FAILED, String.valueOf(failure.getMessage()));
  }
}
