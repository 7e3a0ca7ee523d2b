package dev.nl2sql.feedback;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One tenant's part of a store, with the latest reading of it. Thread-safe. */
final class Tenant {
  /** A failure is remembered too, so that a store that is down is not asked for every question. */
  private record Reading(
      long nanos,
      long writes,
      String changeToken,
      @Nullable Curriculum curriculum,
      @Nullable RuntimeException failure) {
    Curriculum get() {
      if (failure != null) {
        throw failure;
      }
      return requireNonNull(curriculum);
    }
  }

  private final FeedbackStore store;
  private final Optional<String> name;
  private final String partition;
  private final Duration interval;
  private final AtomicLong writes = new AtomicLong();
  private final ReentrantLock reading = new ReentrantLock();
  private volatile @Nullable Reading last;

  Tenant(FeedbackStore store, Optional<String> name, Duration interval) {
    this.store = store;
    this.name = name;
    this.partition = FeedbackEntry.partitionOf(name);
    this.interval = interval;
  }

  boolean save(FeedbackEntry entry) {
    if (EntryJson.inAscii(entry.toJson()).length() > EntryJson.MAX_LENGTH) {
      throw TextLimits.invalid(
          "The entry, with its author's name and roles, is too large to store.");
    }
    try {
      return store.save(entry);
    } finally {
      writes.incrementAndGet();
    }
  }

  void erase(Set<String> ids) {
    try {
      store.erase(partition, ids);
    } finally {
      // What was erased must not stay in memory until the next question.
      last = null;
      writes.incrementAndGet();
    }
  }

  /** For questions: has all that was saved here, but may lag behind other instances. */
  Curriculum recent() {
    Reading seen = last;
    // While one question waits for a slow store, the others go on with what is known.
    boolean othersMayWait = !interval.isZero() && reading.isLocked();
    return seen != null && seen.writes() == writes.get() && (isYoung(seen) || othersMayWait)
        ? seen.get()
        : read(false);
  }

  /** For reviews: what the store holds now. */
  Curriculum current() {
    return read(true);
  }

  private boolean isYoung(Reading seen) {
    return Duration.ofNanos(System.nanoTime() - seen.nanos()).compareTo(interval) < 0;
  }

  private Curriculum read(boolean always) {
    try {
      reading.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new FeedbackException(
          FeedbackException.Kind.UNAVAILABLE,
          "The wait for the feedback store was interrupted.",
          e);
    }
    try {
      Reading seen = last;
      if (always || seen == null || seen.writes() != writes.get() || !isYoung(seen)) {
        seen = ask(seen);
        // One cancelled question must not cost the others their lessons.
        if (!Thread.currentThread().isInterrupted()) {
          last = seen;
        }
      }
      return seen.get();
    } finally {
      reading.unlock();
    }
  }

  private Reading ask(@Nullable Reading before) {
    long written = writes.get();
    try {
      // The token comes first, so that a change in between is read again rather than missed.
      String changeToken = store.changeToken(partition);
      Curriculum curriculum =
          before != null && before.failure() == null && before.changeToken().equals(changeToken)
              ? before.get()
              : new Curriculum(
                  store.entries(partition).stream()
                      .filter(entry -> entry.tenant().equals(name))
                      .toList());
      return new Reading(System.nanoTime(), written, changeToken, curriculum, null);
    } catch (RuntimeException e) {
      return new Reading(System.nanoTime(), written, "", null, e);
    }
  }
}
