package dev.nl2sql.internal.files;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What code declares, under the keys that a file would use. Immutable. */
public record Keys(Map<String, Object> entries) {
  public static final Keys NONE = new Keys(Map.of());

  /** Sets a value. */
  public Keys with(String key, Object value) {
    Map<String, Object> copy = new LinkedHashMap<>(entries);
    copy.put(requireNonNull(key, "name"), requireNonNull(value, key));
    return new Keys(copy);
  }

  /** Adds to a list. */
  public Keys plus(String key, List<?> more) {
    List<?> earlier = (List<?>) entries.getOrDefault(key, List.of());
    return with(key, Stream.concat(earlier.stream(), more.stream()).toList());
  }

  /** Adds to a mapping. */
  public Keys plus(String key, String name, Object value) {
    Map<Object, Object> mapping =
        new LinkedHashMap<>((Map<?, ?>) entries.getOrDefault(key, Map.of()));
    if (mapping.put(requireNonNull(name, "name"), requireNonNull(value, name)) != null) {
      throw new IllegalArgumentException("'" + name + "' is among the " + key + " twice");
    }
    return with(key, mapping);
  }
}
