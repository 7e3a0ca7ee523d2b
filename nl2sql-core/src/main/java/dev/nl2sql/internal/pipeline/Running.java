package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Answer;
import dev.nl2sql.Cancellation;
import dev.nl2sql.Event;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.User;
import dev.nl2sql.internal.concurrent.Cancellable;
import dev.nl2sql.internal.gateway.Allowance;
import dev.nl2sql.internal.gateway.ModelGateway;
import dev.nl2sql.internal.gateway.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** A call from its first event to its last, which may be on another thread. */
final class Running {
  private final Event.Started started;
  private final Trace trace;
  private final Allowance allowance;
  private final ModelGateway gateway;
  private final Cancellation.Registration onClosing;
  private final Cancellation.Registration alarm;

  /** Starts the clock, and tells the listeners. Only a question has a budget. */
  Running(
      Wiring wiring,
      Lifetime lifetime,
      User user,
      Event.Operation operation,
      Optional<Question> question,
      Optional<Shared> shared) {
    Cancellation cancellation = new Cancellation();
    allowance =
        new Allowance(
            question.map(asked -> asked.budget().orElse(wiring.defaults().budget())),
            cancellation,
            shared.map(Shared::allowance));
    trace =
        new Trace(
            Trial.concat(
                wiring.listeners(),
                question
                    .flatMap(Question::listener)
                    .or(() -> shared.flatMap(Shared::listener))
                    .stream()
                    .toList()));
    gateway = new ModelGateway(trace, allowance, lifetime.alarms(), user);
    started = new Event.Started(trace.root(), operation, user, question.orElse(null));
    trace.emit(started);
    onClosing =
        shared.map(Shared::cancellation).orElse(lifetime.closing()).onCancel(cancellation::cancel);
    Runnable expire = allowance::expire;
    alarm = allowance.remaining().map(left -> lifetime.alarms().set(left, expire)).orElse(() -> {});
  }

  Trace trace() {
    return trace;
  }

  Allowance allowance() {
    return allowance;
  }

  ModelGateway gateway() {
    return gateway;
  }

  /** Ends the call with the outcome of {@code work}. */
  Answer complete(Supplier<Outcome> work) {
    Outcome outcome;
    try {
      outcome = work.get();
    } catch (RuntimeException | Error e) {
      abort(e);
      throw e;
    }
    return end(outcome);
  }

  /** Has {@code executor} get the answer. */
  CompletableFuture<Answer> on(Executor executor, Supplier<Answer> answer) {
    return Cancellable.supply(executor, allowance.cancellation(), answer, this::abort);
  }

  /** The caller gets an exception, but listeners still need the call to end. */
  private void abort(Throwable failure) {
    end(Outcome.failed(Problems.thrown(failure)));
  }

  private Answer end(Outcome outcome) {
    alarm.close();
    onClosing.close();
    Answer answer =
        outcome
            .answer()
            .id(started.answerId())
            .warnings(warnings(outcome))
            .usage(allowance.usage())
            .duration(allowance.elapsed())
            .build();
    trace.emit(new Event.Finished(started, answer));
    return answer;
  }

  private List<Problem> warnings(Outcome outcome) {
    List<Problem> warnings = new ArrayList<>(outcome.warnings());
    warnings.addAll(gateway.warnings());
    allowance
        .shortage()
        .filter(shortage -> outcome.answer().build().problem().isEmpty())
        .ifPresent(shortage -> warnings.add(Problem.of(ProblemCode.CUT_SHORT, shortage.detail())));
    return warnings;
  }
}
