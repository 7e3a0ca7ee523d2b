package dev.nl2sql;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One try at answering a question. Immutable. */
public final class Attempt {
  private final @Nullable String sql;
  private final List<Problem> problems;

  private Attempt(@Nullable String sql, List<Problem> problems) {
    this.sql = sql;
    this.problems = List.copyOf(problems);
  }

  /** Returns an attempt that wrote {@code sql}; it succeeded if there are no problems. */
  public static Attempt of(String sql, List<Problem> problems) {
    return new Attempt(sql, problems);
  }

  /** Returns an attempt that did not get as far as SQL. */
  public static Attempt withoutSql(Problem... problems) {
    return new Attempt(null, List.of(problems));
  }

  /** The SQL as its generator wrote it. */
  public Optional<String> sql() {
    return Optional.ofNullable(sql);
  }

  /** What was wrong with it, the most telling first. */
  public List<Problem> problems() {
    return problems;
  }

  /** Whether one of the problems has this code. */
  public boolean has(ProblemCode code) {
    return problems.stream().anyMatch(problem -> problem.code().equals(code));
  }

  @Override
  public String toString() {
    return "Attempt[" + sql + ", problems=" + problems + "]";
  }
}
