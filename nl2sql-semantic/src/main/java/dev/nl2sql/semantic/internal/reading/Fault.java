package dev.nl2sql.semantic.internal.reading;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;

/** Why some semantic SQL has no meaning, in words that tell its author how to mend it. */
public final class Fault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Problem problem;

  /** Creates a fault of any kind. */
  public Fault(Problem problem) {
    super(problem.detail(), null, false, false);
    this.problem = problem;
  }

  /** Returns a fault of SQL that is well formed, but makes no sense. */
  public static Fault invalid(String detail) {
    return new Fault(Problem.of(ProblemCode.INVALID_QUERY, detail));
  }

  /** Returns a fault of SQL that makes sense, but cannot be compiled. */
  public static Fault unsupported(String detail) {
    return new Fault(Problem.of(ProblemCode.UNSUPPORTED_SQL, detail));
  }

  /** Returns a fault of a name. */
  public static Fault unknown(String detail) {
    return new Fault(Problem.of(ProblemCode.UNKNOWN_COLUMN, detail));
  }

  /** What goes to repair. */
  public Problem problem() {
    return problem;
  }
}
