package dev.nl2sql.semantic.internal.rules.lattice;

import dev.nl2sql.semantic.internal.rules.domain.Entry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The names of all domains, and the values that are known so far, by key. Immutable. */
public final class Lexicon {
  private final Map<String, List<Entry>> entries = new HashMap<>();

  /** Keeps the cheapest entry for each name of each referent. */
  public Lexicon(Stream<Entry> all) {
    all.filter(entry -> !entry.key().isEmpty())
        .sorted(Comparator.comparingInt(Entry::cost).thenComparing(Entry::local))
        .forEachOrdered(
            entry -> {
              List<Entry> same = entries.computeIfAbsent(entry.key(), key -> new ArrayList<>());
              if (same.stream().noneMatch(known -> known.referent().equals(entry.referent()))) {
                same.add(entry);
              }
            });
  }

  List<Entry> find(String key) {
    return entries.getOrDefault(key, List.of());
  }
}
