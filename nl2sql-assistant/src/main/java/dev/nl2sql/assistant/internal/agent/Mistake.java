package dev.nl2sql.assistant.internal.agent;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import java.util.List;

/** A tool call went wrong in a way that the model is told about, so that it can try another. */
final class Mistake extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Problem problem;

  Mistake(String advice) {
    this(Problem.of(ProblemCode.TOOL_FAILED, advice));
  }

  /** The problem's detail goes to the model, and its message to the user. */
  Mistake(Problem problem) {
    super(problem.detail(), null, false, false);
    this.problem = problem;
  }

  Problem problem() {
    return problem;
  }

  /** Whether other arguments could help. */
  boolean isMendable() {
    return !List.of(
            ProblemCode.ACCESS_DENIED, ProblemCode.DATABASE_UNAVAILABLE, ProblemCode.QUERY_REFUSED)
        .contains(problem.code());
  }
}
