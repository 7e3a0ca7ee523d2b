package dev.nl2sql.benchmarks.guard;

import dev.nl2sql.benchmarks.data.QuestionSet;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Collects the SQL of a data set. */
final class Corpus {
  private Corpus() {}

  /** Returns the distinct gold and predicted queries of each database. */
  static Map<String, Set<String>> byDatabase(QuestionSet set) throws IOException {
    Map<String, Set<String>> queries = new TreeMap<>();
    Map<String, Set<String>> byQuestion = new HashMap<>();
    for (QuestionSet.Entry question : set.questions()) {
      Set<String> ofDatabase = queries.computeIfAbsent(question.db(), db -> new LinkedHashSet<>());
      ofDatabase.add(question.goldSql().strip());
      byQuestion.put(question.id(), ofDatabase);
    }
    set.predictions()
        .forEach(
            prediction ->
                Objects.requireNonNull(byQuestion.get(prediction.id()))
                    .add(prediction.sql().strip()));
    queries.values().forEach(ofDatabase -> ofDatabase.remove(""));
    return queries;
  }
}
