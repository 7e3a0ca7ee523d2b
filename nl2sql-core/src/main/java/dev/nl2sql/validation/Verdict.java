package dev.nl2sql.validation;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a validator makes of SQL, or a verifier of a result. Immutable. */
public final class Verdict {
  /** What the pipeline does about it. Releases may add more. */
  public enum Action {
    /** Go on. */
    ACCEPT,
    /** Go on, and put the problem in the answer's warnings. */
    WARN,
    /** Send the problem back to the generator. */
    REPAIR,
    /** End the question as refused, with no further attempt and no rows. */
    REFUSE
  }

  private static final Verdict ACCEPT = new Verdict(Action.ACCEPT, null);

  private final Action action;
  private final @Nullable Problem problem;

  private Verdict(Action action, @Nullable Problem problem) {
    this.action = action;
    this.problem = problem;
  }

  /** Finds nothing wrong. */
  public static Verdict accept() {
    return ACCEPT;
  }

  /** Lets it pass, with a {@code rule_violated} warning that the end user may read. */
  public static Verdict warn(String message) {
    return warn(Problem.of(ProblemCode.RULE_VIOLATED, message).withMessage(message));
  }

  /** Lets it pass, with a warning. */
  public static Verdict warn(Problem problem) {
    return new Verdict(Action.WARN, problem);
  }

  /** Asks for other SQL, as {@code rule_violated}. The advice is for the model: say what to do. */
  public static Verdict repair(String advice) {
    return repair(Problem.of(ProblemCode.RULE_VIOLATED, advice));
  }

  /** Asks for other SQL. The problem's detail is for the model: say what to do. */
  public static Verdict repair(Problem problem) {
    return new Verdict(Action.REPAIR, problem);
  }

  /** Refuses the question as {@code rule_violated}, with a message that the end user may read. */
  public static Verdict refuse(String message) {
    return refuse(Problem.of(ProblemCode.RULE_VIOLATED, message).withMessage(message));
  }

  /** Refuses the question. */
  public static Verdict refuse(Problem problem) {
    return new Verdict(Action.REFUSE, problem);
  }

  /** What to do. */
  public Action action() {
    return action;
  }

  /** What is wrong, unless the verdict is to accept. */
  public Optional<Problem> problem() {
    return Optional.ofNullable(problem);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Verdict that
        && action == that.action
        && Objects.equals(problem, that.problem);
  }

  @Override
  public int hashCode() {
    return Objects.hash(action, problem);
  }

  @Override
  public String toString() {
    return problem == null ? action.toString() : action + " " + problem;
  }
}
