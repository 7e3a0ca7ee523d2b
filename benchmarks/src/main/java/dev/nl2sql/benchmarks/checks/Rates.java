package dev.nl2sql.benchmarks.checks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How often queries of each kind were flagged, in all and by each check. */
final class Rates {
  /** What a query that ran turned out to be. */
  enum Kind {
    WRONG,
    RIGHT,
    RIGHT_BUT_EMPTY
  }

  private static final String ANY = "any check";

  private final int[] totals = new int[Kind.values().length];
  private final Map<String, int[]> flagged = new TreeMap<>();

  @SuppressWarnings("EnumOrdinal") // The counts are a row of a table.
  void add(Kind kind, Set<String> codes) {
    totals[kind.ordinal()]++;
    for (String code :
        codes.isEmpty() ? codes : Stream.concat(Stream.of(ANY), codes.stream()).toList()) {
      flagged.computeIfAbsent(code, unused -> new int[totals.length])[kind.ordinal()]++;
    }
  }

  void print(String title) {
    int[] any = flagged.getOrDefault(ANY, new int[totals.length]);
    List<String> cells = new ArrayList<>();
    for (int i = 0; i < totals.length; i++) {
      cells.add(
          String.format(
              Locale.ROOT,
              "%d of %d (%.2f%%)",
              any[i],
              totals[i],
              100.0 * any[i] / Math.max(1, totals[i])));
    }
    System.out.println("| " + title + " | " + String.join(" | ", cells) + " |");
  }

  void printByCheck() {
    flagged.entrySet().stream()
        .filter(entry -> !entry.getKey().equals(ANY))
        .sorted(Comparator.comparingInt(entry -> -entry.getValue()[0]))
        .forEach(
            entry -> {
              int[] counts = entry.getValue();
              System.out.printf(
                  "|   `%s` | %d | %d | %d |%n", entry.getKey(), counts[0], counts[1], counts[2]);
            });
  }
}
