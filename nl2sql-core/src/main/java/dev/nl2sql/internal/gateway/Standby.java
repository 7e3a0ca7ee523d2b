package dev.nl2sql.internal.gateway;

import dev.nl2sql.Stage;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Takes one question's chat calls from model to model until one replies. Thread-safe. */
final class Standby {
  private static final int INVENTIONS_TOLERATED = 1;
  private static final Set<ModelException.Kind> OUTAGES =
      Set.of(
          ModelException.Kind.UNAVAILABLE,
          ModelException.Kind.TIMEOUT,
          ModelException.Kind.QUOTA,
          ModelException.Kind.CREDENTIALS);

  /** Makes one call, and stops it after {@code patience} if that is present. */
  @FunctionalInterface
  interface Sender {
    ModelReply send(LanguageModel model, ModelRequest request, Optional<Duration> patience);
  }

  private final Object asker;
  private final Allowance allowance;
  private final Sender sender;

  /** The models that have let this question down, which says nothing about other questions. */
  private final Set<Seat> passedOver = ConcurrentHashMap.newKeySet();

  private final Map<Seat, Integer> inventions = new ConcurrentHashMap<>();

  /** The model that wrote the SQL of each thread's current attempt. */
  private final Map<Thread, Seat> authors = new ConcurrentHashMap<>();

  Standby(Object asker, Allowance allowance, Sender sender) {
    this.asker = asker;
    this.allowance = allowance;
    this.sender = sender;
  }

  ModelReply complete(Lineup lineup, Optional<Stage> stage, ModelRequest asked) {
    List<Seat> seats = lineup.seatsFor(stage);
    if (seats.size() == 1) {
      Seat only = seats.get(0);
      ModelReply reply = sender.send(only.model(), asked, Optional.empty());
      only.replied();
      return reply;
    }
    // The request's own receiver cannot be told that the text starts again.
    AtomicBoolean received = new AtomicBoolean();
    ModelRequest request =
        asked
            .textReceiver()
            .map(
                own ->
                    asked.toBuilder().textReceiver(own.andThen(text -> received.set(true))).build())
            .orElse(asked);
    List<Seat> left = new ArrayList<>(seats);
    while (true) {
      Seat seat = next(left);
      left.remove(seat);
      // A model that hangs must leave its standby some time.
      Optional<Duration> patience =
          left.stream().allMatch(passedOver::contains)
              ? Optional.empty()
              : allowance.remaining().map(time -> time.dividedBy(2));
      try {
        ModelReply reply = sender.send(seat.model(), request, patience);
        seat.replied();
        if (stage.equals(Optional.of(Stage.GENERATION))) {
          authors.put(Thread.currentThread(), seat);
        }
        return reply;
      } catch (ModelException e) {
        if (!OUTAGES.contains(e.kind())) {
          throw e;
        }
        passedOver.add(seat);
        boolean hurried =
            Stream.concat(patience.stream(), request.timeout().stream())
                .anyMatch(wait -> !lineup.isFairWait(wait));
        if (e.kind() != ModelException.Kind.TIMEOUT || !hurried) {
          seat.failed(asker, e.kind());
        }
        if (left.isEmpty() || received.get()) {
          throw e;
        }
      }
    }
  }

  /** Notes the end of this thread's attempt. */
  void attemptEnded(boolean inventedNames) {
    Seat author = authors.remove(Thread.currentThread());
    if (author != null
        && inventedNames
        && inventions.merge(author, 1, Integer::sum) > INVENTIONS_TOLERATED) {
      passedOver.add(author);
    }
  }

  /** A model that rests or was passed over is still better than none. */
  private Seat next(List<Seat> left) {
    for (Seat seat : left) {
      if (!passedOver.contains(seat) && seat.admits(asker)) {
        return seat;
      }
    }
    return left.get(0);
  }
}
