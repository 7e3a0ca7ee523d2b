package dev.nl2sql.benchmarks.retrieval;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.TableName;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * How often the first fact table offered can answer a question, and is the cheapest that can, in a
 * warehouse that holds each subject at several grains.
 *
 * <p>Arguments: {@code [MODEL|none [misses]]}. Misses are never shown for the held-out questions.
 */
public final class WarehouseBenchmark {
  private WarehouseBenchmark() {}

  /** Prints the shares for each file of questions. */
  public static void main(String[] args) throws IOException {
    Warehouse warehouse = new Warehouse();
    var view = Retriever.view(Catalog.of(warehouse.tables), warehouse.knowledge.build());
    try (Retriever retriever =
        new Retriever(view, Retriever.model(args.length > 0 ? args[0] : "none"))) {
      measure(warehouse, retriever, "warehouse-questions.txt", args.length > 1);
      measure(warehouse, retriever, "warehouse-held-out.txt", false);
    }
  }

  private static void measure(
      Warehouse warehouse, Retriever retriever, String file, boolean showMisses)
      throws IOException {
    List<List<String>> questions = Warehouse.rows(file);
    int right = 0;
    int veryFirst = 0;
    int cheapest = 0;
    for (List<String> question : questions) {
      List<String> adequate = List.of(question.get(1).split(" "));
      List<String> offered =
          retriever.tables(question.get(0), 10).stream().map(TableName::name).toList();
      String fact = offered.stream().filter(warehouse.facts::contains).findFirst().orElse("");
      right += adequate.contains(fact) ? 1 : 0;
      veryFirst += adequate.contains(fact) && offered.indexOf(fact) == 0 ? 1 : 0;
      cheapest += adequate.get(0).equals(fact) ? 1 : 0;
      if (showMisses && !adequate.get(0).equals(fact)) {
        System.out.println(
            "  " + file + ": " + question + " got " + offered.stream().limit(4).toList());
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%s, %d questions: first fact table right %.1f%% (and above all dimensions %.1f%%), cheapest %.1f%%%n",
        file,
        questions.size(),
        100.0 * right / questions.size(),
        100.0 * veryFirst / questions.size(),
        100.0 * cheapest / questions.size());
  }
}
