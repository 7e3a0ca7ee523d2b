package dev.nl2sql.internal.gateway;

import dev.nl2sql.Event;
import dev.nl2sql.Listener;
import dev.nl2sql.Stage;
import dev.nl2sql.Step;
import dev.nl2sql.internal.text.Logs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells the listeners of one call what happens, and knows the step that each of the call's threads
 * is in. Thread-safe.
 */
public final class Trace {
  private static final Logger LOG = LoggerFactory.getLogger(Trace.class);

  private final Place root = new Place(Step.root(UUID.randomUUID().toString()), null);
  private final Map<Thread, Place> places = new ConcurrentHashMap<>();
  private final List<Listener> listeners;
  private final List<Listener> readers;

  /** Starts the trace of a new call. */
  public Trace(List<Listener> listeners) {
    this.listeners = listeners;
    this.readers = listeners.stream().filter(Listener::wantsText).toList();
  }

  /** The step of the whole call. */
  public Step root() {
    return root.step();
  }

  /** The step that this thread is in. */
  public Step current() {
    return place().step();
  }

  /** Does {@code work} as {@code step}, which is that of {@code stage} if there is one. */
  public <T> T within(Step step, @Nullable Stage stage, Supplier<T> work) {
    return at(new Place(step, stage), work);
  }

  /** Returns {@code work} so that any thread does it within the step that this thread is in. */
  public <T> Supplier<T> handOver(Supplier<T> work) {
    Place here = place();
    return () -> at(here, work);
  }

  /** Tells the listeners, none of which can harm the call. */
  public void emit(Event event) {
    for (Listener listener : event instanceof Event.ModelText ? readers : listeners) {
      try {
        listener.onEvent(event);
      } catch (RuntimeException e) {
        LOG.warn("The listener {} failed", listener.getClass().getName(), Logs.withoutData(LOG, e));
      }
    }
  }

  Optional<Stage> stage() {
    return Optional.ofNullable(place().stage());
  }

  boolean wantsText() {
    return !readers.isEmpty();
  }

  private Place place() {
    return places.getOrDefault(Thread.currentThread(), root);
  }

  private <T> T at(Place place, Supplier<T> work) {
    Place before = place();
    places.put(Thread.currentThread(), place);
    try {
      return work.get();
    } finally {
      places.put(Thread.currentThread(), before);
    }
  }

  private record Place(Step step, @Nullable Stage stage) {}
}
