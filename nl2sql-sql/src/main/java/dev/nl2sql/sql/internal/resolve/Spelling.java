package dev.nl2sql.sql.internal.resolve;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Finds the names that a misspelt one is nearest to. */
public final class Spelling {
  private static final int MAX_SUGGESTIONS = 3;

  private Spelling() {}

  /**
   * Returns the few nearest candidates, if near enough; case, spaces and underscores do not count.
   */
  public static <T> List<T> nearest(
      String wanted, Collection<T> candidates, Function<T, String> name) {
    String target = plain(wanted);
    int best = Math.min(3, (target.length() + 1) / 3);
    List<T> nearest = new ArrayList<>();
    for (T candidate : candidates) {
      String other = plain(name.apply(candidate));
      int distance =
          Math.abs(other.length() - target.length()) > best
              ? Integer.MAX_VALUE
              : distance(target, other);
      if (Math.min(target.length(), other.length()) >= 4
          && (other.contains(target) || target.contains(other))) {
        distance = Math.min(distance, 2);
      }
      if (distance < best) {
        best = distance;
        nearest.clear();
      }
      if (distance == best && nearest.size() < MAX_SUGGESTIONS) {
        nearest.add(candidate);
      }
    }
    return nearest;
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replace("_", "").replace(" ", "");
  }

  /** Counts insertions, deletions, substitutions and swaps of neighbours. */
  private static int distance(String a, String b) {
    int[] twoBack = new int[b.length() + 1];
    int[] previous = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 1; i <= a.length(); i++) {
      int[] row = new int[b.length() + 1];
      row[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        row[j] =
            Math.min(
                Math.min(previous[j], row[j - 1]) + 1,
                previous[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1));
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          row[j] = Math.min(row[j], twoBack[j - 2] + 1);
        }
      }
      twoBack = previous;
      previous = row;
    }
    return previous[b.length()];
  }
}
