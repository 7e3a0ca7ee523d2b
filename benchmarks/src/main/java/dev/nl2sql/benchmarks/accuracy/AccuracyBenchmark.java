package dev.nl2sql.benchmarks.accuracy;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.nl2sql.benchmarks.accuracy.Outcomes.Outcome;
import dev.nl2sql.benchmarks.data.DirectSql;
import dev.nl2sql.benchmarks.data.Models;
import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.benchmarks.data.QuestionSet.Entry;
import dev.nl2sql.eval.ScoringRule;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Execution accuracy of a real model on a seeded sample of Spider, alone and through each system.
 *
 * <p>Arguments: the data folder; the systems to ask ({@code bare}, {@code langchain4j}, an effort,
 * or {@code all}), or none for the report so far; {@code --size N}; {@code --tuning} for the
 * disjoint sample; {@code --parallel N} databases at once; {@code --out FOLDER}. A label, as in
 * {@code fast@shorter-rules}, keeps the outcomes of a changed library apart. {@code NL2SQL_MODEL}
 * and {@code OPENAI_BASE_URL} name the model.
 */
public final class AccuracyBenchmark {
  private final QuestionSet set;
  private final Outcomes saved;
  private final LanguageModel model;

  private AccuracyBenchmark(QuestionSet set, Outcomes saved, LanguageModel model) {
    this.set = set;
    this.saved = saved;
    this.model = model;
  }

  /** Asks what has not been asked yet, then prints the report. */
  public static void main(String[] args) throws Exception {
    QuestionSet set = QuestionSet.in(args, "spider-dev");
    int size = 100;
    int parallel = 1;
    boolean tuning = false;
    Path out = Path.of(System.getProperty("user.home"), ".cache", "nl2sql", "accuracy");
    List<String> systems = new ArrayList<>();
    for (Iterator<String> rest = List.of(args).listIterator(1); rest.hasNext(); ) {
      String argument = rest.next();
      switch (argument) {
        case "--size" -> size = Integer.parseInt(rest.next());
        case "--parallel" -> parallel = Integer.parseInt(rest.next());
        case "--tuning" -> tuning = true;
        case "--out" -> out = Path.of(rest.next());
        case "all" -> systems.addAll(Contender.names());
        default -> systems.add(known(argument));
      }
    }
    String modelName = System.getenv().getOrDefault("NL2SQL_MODEL", "");
    if (modelName.isBlank()) {
      throw new IllegalArgumentException("Set NL2SQL_MODEL: outcomes are saved under its name");
    }
    List<Entry> sample = Sample.draw(set, size, tuning);
    Outcomes saved = new Outcomes(out.resolve(modelName.replaceAll("[^\\w.-]", "_")));
    if (!systems.isEmpty()) {
      LanguageModel model = Models.fromEnvironment();
      try (AutoCloseable unused = (AutoCloseable) model) {
        new AccuracyBenchmark(set, saved, model).ask(systems, sample, parallel);
      }
    }
    System.out.printf(
        "%s on %d Spider questions%s, saved in %s%n",
        modelName, size, tuning ? " for tuning" : "", saved.folder());
    Standings.print(saved, sample.stream().map(Entry::id).collect(toSet()));
  }

  static String withoutLabel(String system) {
    return system.replaceFirst("@[\\w.-]+$", "");
  }

  private static String known(String system) {
    if (!Contender.names().contains(withoutLabel(system))) {
      throw new IllegalArgumentException(system + " is none of " + Contender.names());
    }
    return system;
  }

  /** Prompts that begin alike follow one another, which lets the server reuse its work on them. */
  private void ask(List<String> systems, List<Entry> sample, int parallel) throws Exception {
    ExecutorService workers = Executors.newFixedThreadPool(parallel);
    try {
      List<Callable<Boolean>> tasks = new ArrayList<>();
      for (String system : systems) {
        Set<String> done = saved.byId(system).keySet();
        sample.stream()
            .filter(entry -> !done.contains(entry.id()))
            .collect(groupingBy(Entry::db, TreeMap::new, toList()))
            .forEach(
                (db, entries) ->
                    tasks.add(() -> askAll(system, set.file(db).orElseThrow(), entries)));
      }
      for (Future<Boolean> task : workers.invokeAll(tasks)) {
        task.get();
      }
    } finally {
      workers.shutdownNow();
    }
  }

  private boolean askAll(String system, Path database, List<Entry> entries)
      throws IOException, SQLException {
    Meter meter = new Meter(model);
    try (Contender contender = Contender.open(withoutLabel(system), database, meter)) {
      for (Entry entry : entries) {
        Outcome outcome = askOne(contender, meter, database, entry);
        saved.add(system, outcome);
        System.err.printf(
            "%s %s #%s: %s, %d calls, %.0f s%n",
            system,
            entry.db(),
            entry.id(),
            outcome.right() ? "right" : "wrong",
            outcome.calls().size(),
            outcome.seconds());
      }
    }
    return true;
  }

  private Outcome askOne(Contender contender, Meter meter, Path database, Entry entry)
      throws SQLException {
    long start = System.nanoTime();
    Contender.Reply reply;
    try {
      reply = contender.ask(entry.question());
    } catch (ModelException e) {
      reply = new Contender.Reply("", e.toString());
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    var gold = DirectSql.rows(database, entry.goldSql()).orElseThrow();
    boolean right =
        !reply.sql().isBlank()
            && DirectSql.rows(database, reply.sql())
                .filter(rows -> ScoringRule.SPIDER.matches(entry.goldSql(), gold, rows))
                .isPresent();
    return new Outcome(
        entry.id(),
        entry.db(),
        entry.question(),
        right,
        entry.goldSql(),
        reply.sql(),
        reply.note(),
        seconds,
        meter.take());
  }
}
