package dev.nl2sql.internal.checks;

import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Remembers for a minute which probes cleared a suspicion or ran out of time. What confirmed one is
 * never kept, so a stale entry can cost a warning but cannot cause one. Thread-safe.
 */
final class ProbeMemory {
  private static final int MAX_ENTRIES = 2_000;
  private static final int MAX_LENGTH = 2_000;
  private static final long LIFETIME = Duration.ofMinutes(1).toNanos();

  /**
   * One probe, asked for one purpose.
   *
   * @param scopes those of the tables that it may read
   */
  record Key(String sql, String purpose, Set<Object> scopes) {}

  private final Map<Key, Long> oldestFirst = new LinkedHashMap<>();

  synchronized boolean isSettled(Key key) {
    long now = System.nanoTime();
    Iterator<Long> times = oldestFirst.values().iterator();
    while (times.hasNext() && now - times.next() > LIFETIME) {
      times.remove();
    }
    return oldestFirst.containsKey(key);
  }

  synchronized void settle(Key key) {
    if (key.sql().length() <= MAX_LENGTH) {
      oldestFirst.putIfAbsent(key, System.nanoTime());
      if (oldestFirst.size() > MAX_ENTRIES) {
        oldestFirst.remove(oldestFirst.keySet().iterator().next());
      }
    }
  }
}
