package dev.nl2sql.benchmarks.retrieval;

import dev.nl2sql.benchmarks.retrieval.RecallTask.Question;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Table;
import dev.nl2sql.view.UserView;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * How indexing time, memory and search time grow from 1,000 to 10,000 tables. The larger catalog
 * repeats Spider's schemas under new names, so every word of a question matches ten times as many
 * tables. Times are the thread's CPU time, which other processes do not disturb.
 *
 * <p>Arguments: {@code DATA}.
 */
public final class ScaleBenchmark {
  private static final int ROUNDS = 7;

  private record Cost(double indexMillis, double megabytes, double searchMillis) {}

  private ScaleBenchmark() {}

  /** Prints the medians at both sizes, and their ratios. */
  public static void main(String[] args) throws IOException, SQLException {
    RecallTask spider = RecallTask.ALL.get(0);
    Map<String, List<Table>> databases = spider.databases(args);
    List<Question> questions = spider.questions(args, databases);
    UserView small =
        Retriever.view(
            Layout.SCHEMAS.pool(repeated(databases, 1_000)).catalog(), Knowledge.empty());
    UserView large =
        Retriever.view(
            Layout.SCHEMAS.pool(repeated(databases, 10_000)).catalog(), Knowledge.empty());
    List<Cost> smallCosts = new ArrayList<>();
    List<Cost> largeCosts = new ArrayList<>();
    for (int round = -2; round < ROUNDS; round++) {
      smallCosts.add(measure(small, questions));
      largeCosts.add(measure(large, questions));
      if (round < 0) {
        smallCosts.clear();
        largeCosts.clear();
      }
    }
    print(
        "indexing, ms",
        smallCosts.stream().map(Cost::indexMillis).toList(),
        largeCosts.stream().map(Cost::indexMillis).toList());
    print(
        "memory, MB",
        smallCosts.stream().map(Cost::megabytes).toList(),
        largeCosts.stream().map(Cost::megabytes).toList());
    print(
        "a question, ms",
        smallCosts.stream().map(Cost::searchMillis).toList(),
        largeCosts.stream().map(Cost::searchMillis).toList());
  }

  /** Repeats the databases under new names until they have {@code size} tables. */
  static Map<String, List<Table>> repeated(Map<String, List<Table>> databases, int size) {
    Map<String, List<Table>> repeated = new LinkedHashMap<>();
    int left = size;
    for (int copy = 0; left > 0; copy++) {
      for (Map.Entry<String, List<Table>> database : databases.entrySet()) {
        String mark = copy == 0 ? "" : "zq" + (char) ('a' + copy);
        List<Table> tables =
            database.getValue().stream().limit(left).map(table -> marked(table, mark)).toList();
        repeated.put(database.getKey() + (copy == 0 ? "" : "_" + (100 + copy)), tables);
        left -= tables.size();
      }
    }
    return repeated;
  }

  /** Adds a made-up word to each column that is no key, so that new names must be analysed. */
  private static Table marked(Table table, String mark) {
    List<Column> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      String name = column.name();
      boolean key =
          table.primaryKey().contains(name)
              || table.foreignKeys().stream().anyMatch(foreign -> foreign.columns().contains(name));
      columns.add(
          key || mark.isEmpty()
              ? column
              : Column.of(mark + table.name().name().charAt(0) + "_" + name, column.type()));
    }
    return table.toBuilder().columns(columns).build();
  }

  private static Cost measure(UserView view, List<Question> questions) {
    long before = usedMemory();
    long start = cpuTime();
    try (Retriever retriever = new Retriever(view, Optional.empty())) {
      long indexing = cpuTime() - start;
      long memory = usedMemory() - before;
      start = cpuTime();
      questions.forEach(question -> retriever.tables(question.text(), 10));
      return new Cost(indexing / 1e6, memory / 1e6, (cpuTime() - start) / 1e6 / questions.size());
    }
  }

  private static void print(String what, List<Double> small, List<Double> large) {
    double from = small.stream().sorted().toList().get(ROUNDS / 2);
    double to = large.stream().sorted().toList().get(ROUNDS / 2);
    System.out.printf(
        Locale.ROOT,
        "%-15s 1,000 tables: %7.2f  10,000 tables: %7.2f  growth: %.1f%n",
        what,
        from,
        to,
        to / from);
  }

  private static long cpuTime() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  private static long usedMemory() {
    // A collector may leave dead objects in place for a few collections.
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 5; i++) {
      ManagementFactory.getMemoryMXBean().gc();
      least = Math.min(least, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }
    return least;
  }
}
