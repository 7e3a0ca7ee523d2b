package dev.nl2sql.generation;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Clarification;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a generator or a rewriter proposes: SQL, a clarifying question, a problem or nothing.
 * Immutable.
 */
public final class Candidate {
  private final @Nullable String sql;
  private final boolean portable;
  private final @Nullable Clarification clarification;
  private final @Nullable Problem problem;
  private final String explanation;
  private final List<Problem> warnings;

  private Candidate(
      @Nullable String sql,
      boolean portable,
      @Nullable Clarification clarification,
      @Nullable Problem problem,
      String explanation,
      List<Problem> warnings) {
    this.sql = sql;
    this.portable = portable;
    this.clarification = clarification;
    this.problem = problem;
    this.explanation = explanation;
    this.warnings = warnings;
  }

  /** Proposes SQL. */
  public static Candidate of(String sql) {
    return new Candidate(requireNonNull(sql, "sql"), false, null, null, "", List.of());
  }

  /**
   * Leaves the question to the next generator. If there is none, the asker is told the {@link
   * #withExplanation explanation}.
   */
  public static Candidate abstain() {
    return new Candidate(null, false, null, null, "", List.of());
  }

  /** Asks back. */
  public static Candidate unclear(Clarification clarification) {
    return new Candidate(
        null, false, requireNonNull(clarification, "clarification"), null, "", List.of());
  }

  /** Refuses the question as one that this data cannot answer. The asker may read the reason. */
  public static Candidate unanswerable(String reason) {
    return failed(Problem.of(ProblemCode.UNANSWERABLE, reason).withMessage(reason));
  }

  /** Counts as a failed attempt, which the retry policy may follow with another. */
  public static Candidate failed(Problem problem) {
    return new Candidate(null, false, null, requireNonNull(problem, "problem"), "", List.of());
  }

  /**
   * Returns this candidate with what the SQL does, or why there is none, in the asker's language.
   */
  public Candidate withExplanation(String explanation) {
    return new Candidate(sql, portable, clarification, problem, explanation, warnings);
  }

  /** Returns this candidate with one more warning for the answer. */
  public Candidate withWarning(Problem warning) {
    return new Candidate(
        sql,
        portable,
        clarification,
        problem,
        explanation,
        Stream.concat(warnings.stream(), Stream.of(warning)).toList());
  }

  /**
   * Returns this candidate with its SQL marked as portable SQL, which is then translated for the
   * engine. Only a generator's mark counts: a rewriter is given the translation.
   */
  public Candidate asPortable() {
    return new Candidate(sql, true, clarification, problem, explanation, warnings);
  }

  /** Whether the SQL is portable SQL rather than the engine's dialect. */
  public boolean isPortable() {
    return portable;
  }

  /** The proposed SQL. */
  public Optional<String> sql() {
    return Optional.ofNullable(sql);
  }

  /** The question to ask back. */
  public Optional<Clarification> clarification() {
    return Optional.ofNullable(clarification);
  }

  /** Why the attempt failed, or the question is unanswerable. */
  public Optional<Problem> problem() {
    return Optional.ofNullable(problem);
  }

  /** Whether nothing at all is proposed. */
  public boolean abstains() {
    return sql == null && clarification == null && problem == null;
  }

  /** What the SQL does, or why there is none; possibly empty. */
  public String explanation() {
    return explanation;
  }

  /** The warnings for the answer. */
  public List<Problem> warnings() {
    return warnings;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Candidate that
        && Objects.equals(sql, that.sql)
        && portable == that.portable
        && Objects.equals(clarification, that.clarification)
        && Objects.equals(problem, that.problem)
        && explanation.equals(that.explanation)
        && warnings.equals(that.warnings);
  }

  @Override
  public int hashCode() {
    return Objects.hash(sql, portable, clarification, problem, explanation, warnings);
  }

  @Override
  public String toString() {
    Object proposal = sql != null ? sql : clarification != null ? clarification : problem;
    return "Candidate[" + (proposal == null ? "abstains" : proposal) + "]";
  }
}
