package dev.nl2sql.internal.text;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.sql.Violation;

/** Words what the guard or the translator found as a problem. */
public final class Violations {
  private Violations() {}

  /** Returns the problem with the violation's code. */
  public static Problem problem(Violation violation) {
    ProblemCode code =
        switch (violation.kind()) {
          case SYNTAX_ERROR -> ProblemCode.SYNTAX_ERROR;
          case MULTIPLE_STATEMENTS -> ProblemCode.MULTIPLE_STATEMENTS;
          case NOT_READ_ONLY -> ProblemCode.NOT_READ_ONLY;
          case UNKNOWN_TABLE -> ProblemCode.UNKNOWN_TABLE;
          case UNKNOWN_COLUMN -> ProblemCode.UNKNOWN_COLUMN;
          case AMBIGUOUS_COLUMN -> ProblemCode.AMBIGUOUS_COLUMN;
          case FUNCTION_NOT_ALLOWED -> ProblemCode.FUNCTION_NOT_ALLOWED;
          case UNSUPPORTED_SQL -> ProblemCode.UNSUPPORTED_SQL;
          case SQL_TOO_COMPLEX -> ProblemCode.SQL_TOO_COMPLEX;
        };
    String place =
        code.equals(ProblemCode.SYNTAX_ERROR)
            ? " (line " + violation.line() + ", column " + violation.column() + ")"
            : "";
    return Problem.of(code, violation.message() + place);
  }
}
