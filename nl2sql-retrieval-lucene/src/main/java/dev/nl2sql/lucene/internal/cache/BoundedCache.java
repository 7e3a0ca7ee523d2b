package dev.nl2sql.lucene.internal.cache;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A map that forgets its least recently used entries when they weigh too much. The newest entry
 * always stays. Thread-safe, and it starts no thread.
 */
public final class BoundedCache<K, V> {
  private final Map<K, V> entries = new LinkedHashMap<>(16, 0.75f, true);
  private final long capacity;
  private final ToLongFunction<V> weigher;
  private long weight;

  /** Holds at most {@code capacity} entries. */
  public BoundedCache(long capacity) {
    this(capacity, value -> 1);
  }

  /** Holds at most {@code capacity} in all; the weight of a value must not change. */
  public BoundedCache(long capacity, ToLongFunction<V> weigher) {
    this.capacity = capacity;
    this.weigher = weigher;
  }

  /** Returns the value of {@code key}, if it is remembered. */
  public synchronized @Nullable V get(K key) {
    return entries.get(key);
  }

  /** Returns the value of {@code key}. Two threads may both compute it; neither blocks others. */
  public V get(K key, Function<K, V> compute) {
    V value = get(key);
    if (value == null) {
      value = compute.apply(key);
      put(key, value);
    }
    return value;
  }

  /** Remembers {@code value}. */
  public synchronized void put(K key, V value) {
    V replaced = entries.put(key, value);
    weight += weigher.applyAsLong(value) - (replaced == null ? 0 : weigher.applyAsLong(replaced));
    Iterator<V> oldest = entries.values().iterator();
    while (weight > capacity && entries.size() > 1) {
      weight -= weigher.applyAsLong(oldest.next());
      oldest.remove();
    }
  }

  /** Returns what is remembered, the least recently used first. */
  public synchronized List<V> values() {
    return List.copyOf(entries.values());
  }
}
