package dev.nl2sql.lucene.internal.values;

import dev.nl2sql.lucene.internal.text.Token;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;

/** The distinct values of one column, indexed compactly for mentions. Immutable. */
final class ColumnValues {
  /** A part that more values share than this tells little, and only the first are examined. */
  private static final int MOST_PER_KEY = 40;

  private static final int MOST_CATEGORIES = 100;

  private final List<String> values;

  /** Sorted; each has a key in its upper half and the index of a value in its lower. */
  private final long[] entries;

  private final long bytes;

  /** Indexes {@code values}, the most frequent first. */
  ColumnValues(Collection<String> values) {
    this.values = List.copyOf(values);
    LongStream.Builder all = LongStream.builder();
    long text = 0;
    for (int i = 0; i < this.values.size(); i++) {
      int index = i;
      List<Token> tokens = Token.split(this.values.get(i));
      all.add(entry(Mentions.wholeKey(tokens), index));
      Mentions.partKeys(tokens).forEach(key -> all.add(entry(key, index)));
      text += 48 + 2L * this.values.get(i).length();
    }
    this.entries = all.build().sorted().toArray();
    this.bytes = 128 + text + 8L * entries.length;
  }

  List<String> values() {
    return values;
  }

  /** Whether these are more than a list of categories: names or titles, say. */
  boolean areMany() {
    return values.size() > MOST_CATEGORIES;
  }

  /** About how much memory this takes. */
  long bytes() {
    return bytes;
  }

  /** Returns the values that have one of {@code keys}. */
  Set<String> with(int[]... keys) {
    Set<String> found = new LinkedHashSet<>();
    for (int[] some : keys) {
      for (int key : some) {
        int first = -1 - Arrays.binarySearch(entries, (long) key << 32);
        int end = Math.min(entries.length, first + MOST_PER_KEY);
        for (int i = first; i < end && (int) (entries[i] >> 32) == key; i++) {
          found.add(values.get((int) entries[i] - 1));
        }
      }
    }
    return found;
  }

  /** Indexes count from 1, so that a key alone is never found and gives where its run begins. */
  private static long entry(int key, int index) {
    return (long) key << 32 | (index + 1);
  }
}
