package dev.nl2sql.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.nl2sql.Answer;
import dev.nl2sql.Attempt;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.internal.checks.QueryChecks;
import dev.nl2sql.sql.GuardedQuery;
import dev.nl2sql.validation.Verdict;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One piece of SQL on its way through the checks, with what has been found so far. */
record Trial(
    State state,
    String draft,
    String sql,
    @Nullable GuardedQuery query,
    @Nullable QueryResult result,
    List<Problem> problems,
    List<Problem> warnings,
    List<String> checks) {

  enum State {
    /** Nothing is wrong so far. */
    SOUND,
    /** Other SQL might do better. */
    REPAIRABLE,
    REFUSED,
    /** Something is wrong that is not the SQL's fault. */
    BROKEN
  }

  static Trial of(String sql) {
    return new Trial(State.SOUND, sql, sql, null, null, List.of(), List.of(), List.of());
  }

  boolean isSound() {
    return state == State.SOUND;
  }

  /** Whether it would do, but a check or a verifier asked for something better. */
  boolean isDoubted() {
    return state == State.REPAIRABLE
        && (result != null
            || (query != null && problems.stream().allMatch(QueryChecks::isFinding)));
  }

  /** Takes the next step, unless an earlier one found fault. */
  Trial then(UnaryOperator<Trial> step) {
    return isSound() ? step.apply(this) : this;
  }

  GuardedQuery guarded() {
    return requireNonNull(query, "The guard has not passed this SQL");
  }

  Trial rewritten(String newSql) {
    return new Trial(state, draft, newSql, query, result, problems, warnings, checks);
  }

  Trial guarded(GuardedQuery guarded) {
    return new Trial(state, draft, sql, guarded, result, problems, warnings, checks);
  }

  Trial executed(QueryResult rows) {
    return new Trial(state, draft, sql, query, rows, problems, warnings, checks);
  }

  Trial passed(String... more) {
    return new Trial(
        state, draft, sql, query, result, problems, warnings, concat(checks, List.of(more)));
  }

  Trial warned(List<Problem> more) {
    return new Trial(state, draft, sql, query, result, problems, concat(warnings, more), checks);
  }

  /** The graver state wins, and its problems come first. */
  Trial faulted(State fault, List<Problem> found) {
    return fault.compareTo(state) > 0
        ? new Trial(fault, draft, sql, query, result, concat(found, problems), warnings, checks)
        : new Trial(state, draft, sql, query, result, concat(problems, found), warnings, checks);
  }

  Trial reworded(UnaryOperator<Problem> change) {
    return new Trial(
        state, draft, sql, query, result, problems.stream().map(change).toList(), warnings, checks);
  }

  Trial judged(Verdict verdict) {
    List<Problem> found = verdict.problem().stream().toList();
    return switch (verdict.action()) {
      case ACCEPT -> this;
      case WARN -> warned(found);
      case REPAIR -> faulted(State.REPAIRABLE, found);
      case REFUSE -> faulted(State.REFUSED, found);
    };
  }

  /** Settles for a doubted result, with the doubt as a warning. */
  Trial despiteDoubt() {
    return new Trial(
        State.SOUND, draft, sql, query, result, List.of(), concat(warnings, problems), checks);
  }

  /** With no generator to repair it, SQL that the checks fault is refused. */
  Trial withoutRepair() {
    return state == State.REPAIRABLE ? faulted(State.REFUSED, List.of()) : this;
  }

  /** Whoever wrote the SQL needs to read what is wrong with it, not a general apology. */
  Trial forItsAuthor() {
    List<Problem> plain =
        problems.stream()
            .map(
                problem ->
                    state == State.BROKEN || hasOwnMessage(problem)
                        ? problem
                        : problem.withMessage(problem.detail()))
            .toList();
    return new Trial(state, draft, sql, query, result, plain, warnings, checks);
  }

  Attempt attempt() {
    return Attempt.of(draft, problems);
  }

  /** Starts the answer that this trial amounts to; {@code success} is its status if it is sound. */
  Answer.Builder answer(Answer.Status success) {
    Answer.Builder answer =
        isSound() ? Answer.builder(success) : failure(problems.get(0), state == State.REFUSED);
    answer.sql(sql);
    if (!draft.equals(sql)) {
      answer.draftSql(draft);
    }
    if (isSound() && success == Answer.Status.ANSWERED) {
      answer.executedSql(guarded().sql());
    }
    if (isSound() && result != null) {
      answer.result(result);
    }
    return answer;
  }

  /** The warnings that the answer carries. */
  List<Problem> caveats() {
    if (!isSound()) {
      return List.of();
    }
    return result == null || !result.isTruncated()
        ? warnings
        : concat(
            warnings,
            List.of(
                Problem.of(
                    ProblemCode.TRUNCATED,
                    "The result was cut after "
                        + result.rows().size()
                        + " rows; raise the limits to get more.")));
  }

  static Answer.Builder failure(Problem problem, boolean refused) {
    return Answer.builder(
            refused || Problems.isRefusal(problem) ? Answer.Status.REFUSED : Answer.Status.FAILED)
        .problem(problem);
  }

  private static boolean hasOwnMessage(Problem problem) {
    return !problem.equals(Problem.of(problem.code(), problem.detail()));
  }

  static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
