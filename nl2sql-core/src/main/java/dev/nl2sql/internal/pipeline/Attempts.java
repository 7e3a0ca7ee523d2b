package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Attempt;
import dev.nl2sql.Event;
import dev.nl2sql.Problem;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Reasons;
import dev.nl2sql.internal.checks.UnknownValueCheck;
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
    call.listener().onEvent(new Event.AttemptFinished(call.id(), attempt));
  }

  void add(Tried outcome) {
    tried.add(outcome);
    add(outcome.trial().attempt());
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

  /** The first doubted result that has something in it, or else the first doubted one. */
  Optional<Tried> bestDoubted() {
    return tried.stream()
        .filter(outcome -> outcome.trial().isDoubted())
        .min(Comparator.comparing(outcome -> isBlank(outcome.trial())));
  }

  private static boolean isBlank(Trial trial) {
    QueryResult result = trial.result();
    return result == null || UnknownValueCheck.foundNothing(result);
  }

  private String identity(String sql) {
    return Trials.identity(call.view(), sql);
  }
}
