package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Attempt;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Reasons;
import dev.nl2sql.internal.checks.DroppedConditions;
import dev.nl2sql.internal.checks.Results;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The record of one question's attempts. It is confined to the thread that answers. */
final class Attempts {
  /** SQL that was tried, and what an answer would say about where it came from. */
  record Tried(Trial trial, Reasons reasons, Locale language) {}

  private final Call call;
  private final List<Attempt> all = new ArrayList<>();
  private final List<Tried> tried = new ArrayList<>();

  Attempts(Call call) {
    this.call = call;
  }

  List<Attempt> all() {
    return List.copyOf(all);
  }

  void add(Attempt attempt) {
    all.add(attempt);
    call.ended(attempt);
  }

  void add(Tried outcome) {
    tried.add(outcome);
    add(outcome.trial().attempt());
  }

  /** Records that {@code sql} is a query that was tried before. */
  void addRepeat(String sql, Tried earlier) {
    Problem repeated = Problem.of(ProblemCode.REPEATED_SQL, "This query was already tried.");
    tried.add(earlier);
    add(Attempt.of(sql, Trial.concat(earlier.trial().problems(), List.of(repeated))));
  }

  /** Finds an earlier try of the same query, however it was spaced. */
  Optional<Tried> earlier(String sql) {
    return tried.stream()
        .filter(outcome -> identity(outcome.trial().draft()).equals(identity(sql)))
        .findFirst();
  }

  Optional<Tried> last() {
    return tried.isEmpty() ? Optional.empty() : Optional.of(tried.get(tried.size() - 1));
  }

  Optional<Problem> lastProblem() {
    return all.isEmpty()
        ? Optional.empty()
        : all.get(all.size() - 1).problems().stream().findFirst();
  }

  /** Warns of the conditions that a doubted query had and that this repair of it lacks. */
  Trial notingDroppedConditions(Trial repair) {
    if (!repair.isSound() && !repair.isDoubted()) {
      return repair;
    }
    List<DroppedConditions.Earlier> doubted =
        tried.stream()
            .map(Tried::trial)
            .filter(Trial::isDoubted)
            .map(trial -> new DroppedConditions.Earlier(trial.guarded().source(), isBlank(trial)))
            .toList();
    return repair.warned(
        DroppedConditions.find(doubted, repair.guarded().source(), call.view()).stream().toList());
  }

  /** Of the doubted results, the first with something in it and with the fewest doubts. */
  Optional<Tried> bestDoubted() {
    return tried.stream()
        .filter(outcome -> outcome.trial().isDoubted())
        .min(
            Comparator.comparing((Tried outcome) -> isBlank(outcome.trial()))
                .thenComparingInt(outcome -> outcome.trial().problems().size()));
  }

  private static boolean isBlank(Trial trial) {
    QueryResult result = trial.result();
    return result == null || Results.foundNothing(result);
  }

  private String identity(String sql) {
    return Trials.identity(call.view(), sql);
  }
}
