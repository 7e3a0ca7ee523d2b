package dev.nl2sql.benchmarks.accuracy;

import dev.nl2sql.eval.Evaluation;
import dev.nl2sql.eval.QuestionSet;
import dev.nl2sql.eval.Totals;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Scores published systems' Spider predictions as {@code nl2sql eval --predictions} does, beside
 * the figures that were measured on the same files with another scorer.
 *
 * <p>Arguments: the data folder, then optionally other systems.
 */
public final class ScorerBenchmark {
  private static final Map<String, Double> REFERENCE =
      new TreeMap<>(
          Map.of(
              "DAILSQL",
              83.1,
              "DINSQL",
              82.2,
              "C3_SQL",
              80.6,
              "SuperSQL",
              86.3,
              "Llama3-8B",
              42.8,
              "Llama2-7B",
              60.4));

  private ScorerBenchmark() {}

  /** Prints a line for each system. */
  public static void main(String[] args) {
    var data = dev.nl2sql.benchmarks.data.QuestionSet.in(args, "spider-dev");
    QuestionSet questions =
        QuestionSet.read(data.folder()).filter(entry -> data.file(entry.database()).isPresent());
    for (String system :
        args.length > 1 ? List.of(args).subList(1, args.length) : REFERENCE.keySet()) {
      Totals totals =
          Evaluation.of(questions)
              .predictions(data.folder().resolve("predictions.jsonl"), system)
              .run()
              .totals();
      System.out.printf(
          "%-12s reference %s, scored %s%n",
          system, REFERENCE.containsKey(system) ? REFERENCE.get(system) + "%" : "none", totals);
    }
  }
}
