package dev.nl2sql.internal.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.nl2sql.Question;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.intent.Intent;
import dev.nl2sql.stage.Inquiry;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;

/** The SQL that answered earlier questions. It holds no rows and starts no thread. Thread-safe. */
public final class SqlCache {
  /** Longer SQL is not kept, so that a number of entries bounds the memory too. */
  private static final int MAX_SQL = 16_000;

  private final Cache<CacheKey, Entry> entries;

  /** How many entries are kept, and for how long after they were written. */
  public record Size(int entries, Duration lifetime) {}

  /** What a generator wrote, and what it had understood. */
  public record Written(String generator, Candidate candidate, Intent intent) {}

  private record Entry(Written written, Optional<Days> validOn) {}

  /** The date for the asker, and in the zone that the question spoke of. */
  private record Days(LocalDate askers, LocalDate meant) {
    static Days of(ZonedDateTime now, Intent intent) {
      ZoneId meant = intent.zone().orElse(now.getZone());
      return new Days(now.toLocalDate(), now.withZoneSameInstant(meant).toLocalDate());
    }
  }

  /** Creates an empty cache whose entries age by {@code clock}. */
  public SqlCache(Size size, Clock clock) {
    long start = clock.millis();
    entries =
        Caffeine.newBuilder()
            .maximumSize(size.entries())
            .expireAfterWrite(size.lifetime())
            .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis() - start))
            .executor(Runnable::run)
            .build();
  }

  /** Returns what was written for this key, if it still holds {@code now}. */
  public Optional<Written> find(CacheKey key, ZonedDateTime now) {
    return Optional.ofNullable(entries.getIfPresent(key))
        .filter(
            entry ->
                entry.validOn().map(Days.of(now, entry.written().intent())::equals).orElse(true))
        .map(Entry::written);
  }

  /**
   * Keeps SQL for as long as it can be trusted to answer {@code inquiry}, which may be not at all.
   */
  public void keep(CacheKey key, Inquiry inquiry, Written written) {
    String sql = written.candidate().sql().orElseThrow();
    if (sql.length() > MAX_SQL) {
      return;
    }
    Days days = Days.of(inquiry.now(), written.intent());
    switch (Validity.of(words(inquiry.question()), sql, days.askers())) {
      case ALWAYS -> entries.put(key, new Entry(written, Optional.empty()));
      case THAT_DAY -> entries.put(key, new Entry(written, Optional.of(days)));
      case THAT_MOMENT -> {}
    }
  }

  /** Forgets what is kept under this key. */
  public void drop(CacheKey key) {
    entries.invalidate(key);
  }

  /** Forgets everything. */
  public void clear() {
    entries.invalidateAll();
  }

  /** Only what the asker wrote: a model's rewording may hold the very dates that are in doubt. */
  private static String words(Question question) {
    StringJoiner words = new StringJoiner("\n");
    question.conversation().turns().forEach(turn -> words.add(turn.question()));
    return words.add(question.text()).add(question.instruction()).add(question.plan()).toString();
  }
}
