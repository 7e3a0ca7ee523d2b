package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Attempt;
import dev.nl2sql.Cancellation;
import dev.nl2sql.Event;
import dev.nl2sql.Limits;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Stage;
import dev.nl2sql.database.QueryRequest;
import dev.nl2sql.internal.gateway.Allowance;
import dev.nl2sql.internal.gateway.Lineup;
import dev.nl2sql.internal.gateway.ModelGateway;
import dev.nl2sql.internal.gateway.Trace;
import dev.nl2sql.internal.privacy.Masking;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.sql.GuardedQuery;
import dev.nl2sql.sql.Table;
import dev.nl2sql.stage.Evidence;
import dev.nl2sql.view.UserView;
import java.time.Duration;
import java.util.function.Supplier;

/** What holds for the length of one call of the API. */
record Call(
    Access access,
    UserView view,
    Limits limits,
    Trace trace,
    Allowance allowance,
    ModelGateway gateway,
    Masking masking) {
  /** Returns the models as a stage may use them: masked, and behind the gateway. */
  LanguageModel chat(Lineup lineup) {
    return masking.chat(gateway.chat(lineup));
  }

  EmbeddingModel embeddings(EmbeddingModel model) {
    return masking.embeddings(gateway.embeddings(model));
  }

  String id() {
    return trace.root().answerId();
  }

  Cancellation cancellation() {
    return allowance.cancellation();
  }

  /** Whether nobody waits for the answer. After a deadline, somebody does. */
  boolean isAbandoned() {
    return cancellation().isCancelled() && allowance.lateness().isEmpty();
  }

  /** The deadline stops work by cancelling it, and must be reported as itself. */
  Problem explained(Problem problem) {
    return problem.code().equals(ProblemCode.CANCELLED)
        ? allowance.lateness().orElse(problem)
        : problem;
  }

  /** Does the work of a stage between its two events. */
  <T> T stage(Stage stage, int attempt, Supplier<T> work) {
    Event.StageStarted started = new Event.StageStarted(trace.current().child(), stage, attempt);
    trace.emit(started);
    long start = System.nanoTime();
    Problem problem = null;
    try {
      T result = trace.within(started.step(), stage, work);
      if (result instanceof Trial trial && !trial.isSound()) {
        problem = trial.problems().get(0);
      }
      return result;
    } catch (RuntimeException | Error e) {
      problem = explained(Problems.thrown(e));
      throw e;
    } finally {
      trace.emit(
          new Event.StageFinished(started, Duration.ofNanos(System.nanoTime() - start), problem));
    }
  }

  /** Does the work of one voter between its two events. */
  <T> T candidate(String voter, Supplier<T> work) {
    Event.CandidateStarted started = new Event.CandidateStarted(trace.current().child(), voter);
    trace.emit(started);
    long start = System.nanoTime();
    try {
      return trace.within(started.step(), null, work);
    } finally {
      trace.emit(new Event.CandidateFinished(started, Duration.ofNanos(System.nanoTime() - start)));
    }
  }

  void offer(Evidence evidence) {
    trace.emit(
        new Event.TablesOffered(
            trace.current(), evidence.tables().stream().map(Table::name).toList()));
  }

  void ended(Attempt attempt) {
    gateway.attemptEnded(attempt);
    trace.emit(new Event.AttemptFinished(trace.current(), attempt));
  }

  QueryRequest request(GuardedQuery query) {
    return QueryRequest.of(query, view.user(), limits, cancellation());
  }
}
