package dev.nl2sql.benchmarks.accuracy;

import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.benchmarks.data.QuestionSet.Entry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;

/**
 * Draws questions whose databases have rows. Spider words most queries twice, so the set is halved
 * by gold query: no question for tuning is a paraphrase of one that is reported.
 */
final class Sample {
  private static final long SEED = 1;

  private Sample() {}

  /** A smaller sample is the start of a larger one. */
  static List<Entry> draw(QuestionSet set, int size, boolean tuning) throws IOException {
    Random random = new Random(SEED);
    List<Entry> all = new ArrayList<>(set.questions());
    all.removeIf(entry -> set.file(entry.db()).isEmpty());
    List<String> queries = new ArrayList<>(all.stream().map(Sample::query).distinct().toList());
    Collections.shuffle(queries, random);
    Collections.shuffle(all, random);
    Set<String> forTuning = Set.copyOf(queries.subList(0, queries.size() / 2));
    List<Entry> half =
        all.stream().filter(entry -> forTuning.contains(query(entry)) == tuning).toList();
    if (size < 1 || size > half.size()) {
      throw new IllegalArgumentException("--size must be from 1 to " + half.size());
    }
    return half.subList(0, size);
  }

  private static String query(Entry entry) {
    return entry.db() + ":" + entry.goldSql().toLowerCase(Locale.ROOT).replaceAll("[\\s;]", "");
  }
}
