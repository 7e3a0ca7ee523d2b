package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Answer;
import dev.nl2sql.Budget;
import dev.nl2sql.Cancellation;
import dev.nl2sql.Event;
import dev.nl2sql.Limits;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.User;
import dev.nl2sql.internal.gateway.Allowance;
import dev.nl2sql.internal.gateway.Extensions;
import dev.nl2sql.internal.gateway.Lineup;
import dev.nl2sql.internal.gateway.ModelGateway;
import dev.nl2sql.internal.gateway.Trace;
import dev.nl2sql.internal.privacy.Masking;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.view.UserView;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Begins and ends one user's calls: permissions, cancellation, events, cost and time. */
final class Calls {
  private final Wiring wiring;
  private final Lifetime lifetime;
  private final User user;
  private final Optional<Shared> shared;

  Calls(Wiring wiring, Lifetime lifetime, User user, Optional<Shared> shared) {
    this.shared = shared;
    this.wiring = wiring;
    this.lifetime = lifetime;
    this.user = user;
  }

  /** Starts a call on the caller's thread. It must be given to {@link #answer}. */
  Running begin(Event.Operation operation, Optional<Question> question) {
    lifetime.requireOpen();
    return new Running(wiring, lifetime, user, operation, question, shared);
  }

  /** Does {@code work} as the user, or refuses it; {@code finish} completes either answer. */
  Answer answer(
      Running running, Limits limits, Function<Call, Outcome> work, UnaryOperator<Outcome> finish) {
    return running.complete(() -> finish.apply(outcome(running, limits, work)));
  }

  private Outcome outcome(Running running, Limits limits, Function<Call, Outcome> work) {
    Allowance allowance = running.allowance();
    if (allowance.isStopped()) {
      return Outcome.failed(allowance.lateness().orElseGet(Problems::cancelled));
    }
    try {
      return work.apply(open(limits, running.trace(), allowance, running.gateway()));
    } catch (PermissionsException e) {
      return Outcome.failed(Problem.of(ProblemCode.ACCESS_DENIED, String.valueOf(e.getMessage())));
    } catch (Extensions.Failure e) {
      return Outcome.failed(Problems.of(e));
    }
  }

  /** The limits of a query that no question asks for. */
  Limits limits() {
    return shared.flatMap(scope -> scope.settings().limits()).orElse(wiring.defaults().limits());
  }

  /** Starts a trace for work that gives no answer. */
  Trace newTrace() {
    return new Trace(
        Trial.concat(wiring.listeners(), shared.flatMap(Shared::listener).stream().toList()));
  }

  /** Opens a call that gives no answer, and that only its scope or closing the instance stops. */
  Call open() {
    return open(newTrace());
  }

  /** Opens such a call within a trace that has begun. */
  Call open(Trace trace) {
    lifetime.requireOpen();
    Allowance allowance =
        shared
            .map(Shared::allowance)
            .orElseGet(() -> new Allowance(Optional.empty(), lifetime.closing()));
    return open(
        limits(), trace, allowance, new ModelGateway(trace, allowance, lifetime.alarms(), user));
  }

  /**
   * Makes a request outside any question, with the budget of a whole one. Any message may hold what
   * a user typed, and placeholders last one request.
   */
  ModelReply alone(Call call, Lineup lineup, ModelRequest request) {
    Cancellation cancellation = new Cancellation();
    Masking masking =
        new Masking(
            wiring.privacy(), view(call.access(), cancellation), call.limits(), cancellation);
    request.messages().stream().map(Message::text).forEach(masking::expect);
    Budget budget = wiring.defaults().budget();
    Allowance allowance = new Allowance(Optional.of(budget), cancellation);
    ModelGateway gateway = new ModelGateway(call.trace(), allowance, lifetime.alarms(), user);
    try (Cancellation.Registration unusedAlarm =
            lifetime.alarms().set(budget.deadline(), allowance::expire);
        Cancellation.Registration unusedRequest =
            request.cancellation().onCancel(cancellation::cancel);
        Cancellation.Registration unused = lifetime.closing().onCancel(cancellation::cancel)) {
      return masking.chat(gateway.chat(lineup)).complete(request);
    }
  }

  private Call open(Limits limits, Trace trace, Allowance allowance, ModelGateway gateway) {
    Access access =
        wiring
            .snapshot()
            .get()
            .accessFor(
                Extensions.call(wiring.policy(), () -> wiring.policy().permissionsFor(user)));
    if (access.guard().catalog().tables().isEmpty()) {
      throw new PermissionsException("The policy shows this user no table.");
    }
    UserView view = view(access, allowance.cancellation());
    return new Call(
        access,
        view,
        limits,
        trace,
        allowance,
        gateway,
        new Masking(wiring.privacy(), view, limits, allowance.cancellation()));
  }

  private UserView view(Access access, Cancellation cancellation) {
    return UserView.builder(access.guard())
        .user(user)
        .knowledge(access.knowledge())
        .liveKnowledge(wiring.live())
        .semantics(access.semantics())
        .database(wiring.database())
        .cancellation(cancellation)
        .build();
  }
}
