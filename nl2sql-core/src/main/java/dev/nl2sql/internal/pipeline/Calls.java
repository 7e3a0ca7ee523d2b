package dev.nl2sql.internal.pipeline;

import dev.nl2sql.Answer;
import dev.nl2sql.Cancellation;
import dev.nl2sql.Event;
import dev.nl2sql.Limits;
import dev.nl2sql.Listener;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.User;
import dev.nl2sql.internal.gateway.ModelGateway;
import dev.nl2sql.sql.PermissionsException;
import dev.nl2sql.view.UserView;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Begins and ends one user's calls: permissions, cancellation, events, cost and time. */
final class Calls {
  private static final Logger LOG = LoggerFactory.getLogger(Calls.class);

  private final Wiring wiring;
  private final Lifetime lifetime;
  private final User user;

  Calls(Wiring wiring, Lifetime lifetime, User user) {
    this.wiring = wiring;
    this.lifetime = lifetime;
    this.user = user;
  }

  /** Does {@code work} as the user, or refuses it; {@code finish} completes either answer. */
  Answer answer(
      Limits limits,
      Optional<Listener> own,
      Cancellation cancellation,
      Function<Call, Outcome> work,
      UnaryOperator<Outcome> finish) {
    long start = System.nanoTime();
    String id = UUID.randomUUID().toString();
    Listener listener = guarded(Trial.concat(wiring.listeners(), own.stream().toList()));
    ModelGateway gateway = new ModelGateway(id, cancellation, listener);
    Outcome outcome;
    try (Cancellation.Registration unused = lifetime.closing().onCancel(cancellation::cancel)) {
      outcome =
          cancellation.isCancelled()
              ? Outcome.failed(Problems.cancelled())
              : work.apply(open(id, limits, cancellation, listener, gateway));
    } catch (PermissionsException e) {
      outcome =
          Outcome.failed(Problem.of(ProblemCode.ACCESS_DENIED, String.valueOf(e.getMessage())));
    } catch (Extensions.Failure e) {
      outcome = Outcome.failed(Problems.of(e));
    }
    Answer answer =
        finish
            .apply(outcome)
            .answer()
            .id(id)
            .warnings(outcome.warnings())
            .usage(gateway.usage())
            .duration(Duration.ofNanos(System.nanoTime() - start))
            .build();
    listener.onEvent(new Event.Finished(id, user, answer));
    return answer;
  }

  /** Opens a call that gives no answer, and that only closing the instance cancels. */
  Call open() {
    lifetime.requireOpen();
    String id = UUID.randomUUID().toString();
    Listener listener = guarded(wiring.listeners());
    return open(
        id,
        wiring.defaults().limits(),
        lifetime.closing(),
        listener,
        new ModelGateway(id, lifetime.closing(), listener));
  }

  private Call open(
      String id,
      Limits limits,
      Cancellation cancellation,
      Listener listener,
      ModelGateway gateway) {
    Access access =
        wiring
            .snapshot()
            .get()
            .accessFor(
                Extensions.call(wiring.policy(), () -> wiring.policy().permissionsFor(user)));
    if (access.guard().catalog().tables().isEmpty()) {
      throw new PermissionsException("The policy shows this user no table.");
    }
    UserView view =
        UserView.builder(access.guard())
            .user(user)
            .knowledge(access.knowledge())
            .liveKnowledge(wiring.live())
            .semantics(access.semantics())
            .database(wiring.database())
            .cancellation(cancellation)
            .build();
    return new Call(id, access, view, limits, cancellation, listener, gateway);
  }

  private static Listener guarded(List<Listener> listeners) {
    return event -> {
      for (Listener listener : listeners) {
        try {
          listener.onEvent(event);
        } catch (RuntimeException e) {
          LOG.warn("The listener {} failed", listener.getClass().getName(), e);
        }
      }
    };
  }
}
