package dev.nl2sql.benchmarks.retrieval;

import dev.nl2sql.benchmarks.retrieval.Layout.Pool;
import dev.nl2sql.benchmarks.retrieval.RecallTask.Question;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.sql.Table;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The share of questions whose every gold table is offered, with all of a set's databases pooled,
 * no knowledge and no rows.
 *
 * <p>Arguments: {@code DATA [MODEL|none [SETS [LAYOUTS]]]}; the last two are regular expressions.
 */
public final class RecallBenchmark {
  private RecallBenchmark() {}

  /** Prints a line for each set and layout. */
  public static void main(String[] args) throws IOException, SQLException {
    if (args.length == 0) {
      throw new IllegalArgumentException("Arguments: DATA [MODEL|none [SETS [LAYOUTS]]]");
    }
    Optional<EmbeddingModel> model = Retriever.model(args.length > 1 ? args[1] : "none");
    Map<String, Map<String, List<Table>>> schemas = new HashMap<>();
    for (RecallTask set : RecallTask.ALL) {
      if (args.length > 2 && !set.name().matches(args[2])) {
        continue;
      }
      if (!schemas.containsKey(set.schemas())) {
        schemas.put(set.schemas(), set.databases(args));
      }
      Map<String, List<Table>> databases = schemas.get(set.schemas());
      List<Question> questions = set.questions(args, databases);
      for (Layout layout : Layout.values()) {
        if (args.length <= 3 || layout.name().matches(args[3])) {
          measure(set, layout, layout.pool(databases), questions, model);
        }
      }
    }
  }

  private static void measure(
      RecallTask set,
      Layout layout,
      Pool pool,
      List<Question> questions,
      Optional<EmbeddingModel> model) {
    try (Retriever retriever =
        new Retriever(Retriever.view(pool.catalog(), Knowledge.empty()), model)) {
      List<Question> found =
          questions.stream()
              .filter(
                  question ->
                      retriever
                          .tables(question.text(), set.top())
                          .containsAll(question.gold().stream().map(pool.names()::get).toList()))
              .toList();
      System.out.printf(
          Locale.ROOT,
          "%-13s %-14s %5d tables %5d questions  top %d: %5.1f%%  held out: %5.1f%%%n",
          set.name(),
          layout,
          pool.catalog().tables().size(),
          questions.size(),
          set.top(),
          100.0 * found.size() / questions.size(),
          100.0
              * found.stream().filter(Question::heldOut).count()
              / questions.stream().filter(Question::heldOut).count());
    }
  }
}
