package dev.nl2sql.eval.internal.running;

import dev.nl2sql.Event;
import dev.nl2sql.Listener;
import dev.nl2sql.eval.internal.store.ModelCall;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What happened on the way to one answer. */
final class Trace implements Listener {
  private static final Set<ModelException.Kind> OUT_OF_SERVICE =
      Set.of(
          ModelException.Kind.CREDENTIALS,
          ModelException.Kind.QUOTA,
          ModelException.Kind.UNAVAILABLE,
          ModelException.Kind.REJECTED);

  private final List<ModelCall> calls = new ArrayList<>();
  private @Nullable Set<TableName> offered;

  @Override
  public synchronized void onEvent(Event event) {
    if (event instanceof Event.ModelReplied called) {
      calls.add(ModelCall.replied(called.request(), called.reply()));
    } else if (event instanceof Event.ModelFailed failed) {
      calls.add(ModelCall.failed(failed.request(), failed.failure()));
    } else if (event instanceof Event.TablesOffered tables) {
      offered = Set.copyOf(tables.tables());
    }
  }

  synchronized List<ModelCall> calls() {
    return List.copyOf(calls);
  }

  /** The tables that the last attempt was offered. */
  synchronized Optional<Set<TableName>> offered() {
    return Optional.ofNullable(offered);
  }

  /** Why the model was out of service, even for a call that the answer could do without. */
  synchronized Optional<String> outage() {
    return calls.stream()
        .flatMap(call -> call.failure().stream())
        .filter(failure -> OUT_OF_SERVICE.contains(failure.kind()))
        .map(failure -> String.valueOf(failure.getMessage()))
        .findFirst();
  }
}
