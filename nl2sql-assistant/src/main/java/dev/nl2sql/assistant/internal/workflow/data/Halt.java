package dev.nl2sql.assistant.internal.workflow.data;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;

/** Ends a workflow early. */
public final class Halt extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Problem problem;

  public Halt(Problem problem) {
    super(problem.code().name(), null, false, false);
    this.problem = problem;
  }

  /** The data does not allow the analysis, for a reason that is fit to show. */
  public static Halt because(String message) {
    return new Halt(Problem.of(ProblemCode.UNANSWERABLE, message).withMessage(message));
  }

  public Problem problem() {
    return problem;
  }
}
