package dev.nl2sql.openai;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The most recently used vectors, by text. Thread-safe; nobody may change the arrays. */
final class VectorCache {
  private final int capacity;
  private final Map<String, float[]> vectors = new LinkedHashMap<>(16, 0.75f, true);

  VectorCache(int capacity) {
    this.capacity = capacity;
  }

  synchronized Optional<float[]> get(String text) {
    return Optional.ofNullable(vectors.get(text));
  }

  synchronized void put(String text, float[] vector) {
    vectors.put(text, vector);
    if (vectors.size() > capacity) {
      vectors.remove(vectors.keySet().iterator().next());
    }
  }
}
