package dev.nl2sql.internal.gateway;

import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A model in a {@link Lineup}, with what questions have learned of its health. Thread-safe.
 *
 * <p>One prompt can make a server fail or stall, so an outage rests the model only for the asker
 * who met it, until several have met it with no reply to anyone in between.
 */
final class Seat {
  private static final Logger LOG = LoggerFactory.getLogger(Seat.class);
  private static final int WITNESSES = 3;

  private final LanguageModel model;
  private final long rest;
  private final Set<Object> witnesses = new HashSet<>();
  private boolean downForAll;
  private long restsUntil;

  Seat(LanguageModel model, Duration rest) {
    this.model = model;
    this.rest = TimeUnit.NANOSECONDS.convert(rest);
  }

  LanguageModel model() {
    return model;
  }

  /** Whether to call it. After a rest, one call finds out while the others stay away. */
  synchronized boolean admits(Object asker) {
    if (!downForAll && !witnesses.contains(asker)) {
      return true;
    }
    long now = System.nanoTime();
    if (now - restsUntil < 0) {
      return false;
    }
    restsUntil = now + rest;
    return true;
  }

  synchronized void replied() {
    if (downForAll) {
      LOG.info("The model {} is back", label());
    }
    downForAll = false;
    witnesses.clear();
  }

  synchronized void failed(Object asker, ModelException.Kind kind) {
    restsUntil = System.nanoTime() + rest;
    if (downForAll) {
      return;
    }
    witnesses.add(asker);
    // No question can bring these two about for itself alone.
    downForAll =
        kind == ModelException.Kind.QUOTA
            || kind == ModelException.Kind.CREDENTIALS
            || witnesses.size() >= WITNESSES;
    if (downForAll) {
      LOG.warn("The model {} is out of service ({}); its standby takes over", label(), kind);
    }
  }

  private String label() {
    return model.name().isEmpty() ? model.getClass().getName() : model.name();
  }
}
