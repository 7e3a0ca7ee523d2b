package dev.nl2sql.benchmarks.checks;

import dev.nl2sql.Answer;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.eval.ScoringRule;
import dev.nl2sql.jdbc.JdbcDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/**
 * Runs published predictions through {@link Nl2Sql#run}, and counts how many of the wrong ones and
 * of the right ones the checks flag.
 *
 * <p>Arguments: the data folder; then optionally one of {@code development}, {@code spider}, {@code
 * bird} and {@code gold}; then {@code list} to print each right query that is flagged.
 */
public final class ChecksBenchmark {
  private static final Limits LIMITS =
      Limits.defaults().withMaxRows(100_000).withTimeout(Duration.ofSeconds(10));

  private final boolean lists;
  private final AtomicInteger executions = new AtomicInteger();

  /** For each prediction that ran, how many other queries ran for its sake. */
  private final List<Integer> probes = new ArrayList<>();

  private ChecksBenchmark(boolean lists) {
    this.lists = lists;
  }

  /** Prints the rows of the tables in the manual. */
  public static void main(String[] args) throws IOException, SQLException {
    String part = args.length > 1 ? args[1] : "";
    ChecksBenchmark benchmark = new ChecksBenchmark(args.length > 2);
    System.out.println("| Flagged | Wrong | Right | Right, but empty, zero or NULL |");
    if (Set.of("", "spider", "development").contains(part)) {
      benchmark.spider(QuestionSet.in(args, "spider-dev"), !part.equals("development"));
    }
    if (part.isEmpty() || part.equals("bird")) {
      Rates rates = new Rates();
      benchmark.predictions(
          QuestionSet.in(args, "bird-dev"), "superhero", ScoringRule.BIRD, List.of(rates));
      rates.print("BIRD, superhero");
      rates.printByCheck();
    }
    if (part.isEmpty() || part.equals("gold")) {
      for (String name : List.of("defog", "bird-dev", "spider2-lite")) {
        benchmark.gold(QuestionSet.in(args, name));
      }
    }
  }

  /** Every other database, by name, was studied to develop the checks. */
  private void spider(QuestionSet set, boolean alsoHeldOut) throws IOException {
    List<String> databases =
        set.databases().stream().filter(db -> set.file(db).isPresent()).toList();
    Rates development = new Rates();
    Rates heldOut = new Rates();
    Rates all = new Rates();
    for (int i = 0; i < databases.size(); i += alsoHeldOut ? 1 : 2) {
      predictions(
          set,
          databases.get(i),
          ScoringRule.SPIDER,
          List.of(i % 2 == 0 ? development : heldOut, all));
    }
    development.print("Spider, development half");
    if (alsoHeldOut) {
      heldOut.print("Spider, held-out half");
      all.print("Spider, all");
    }
    all.printByCheck();
    System.out.printf(
        Locale.ROOT,
        "Probes for a query: %.2f on average, none for %.1f%%, %d at most%n",
        probes.stream().mapToInt(count -> count).average().orElseThrow(),
        100.0 * Collections.frequency(probes, 0) / probes.size(),
        Collections.max(probes));
  }

  private void predictions(QuestionSet set, String db, ScoringRule rule, List<Rates> tallies)
      throws IOException {
    Map<String, Set<String>> distinct = new HashMap<>();
    for (QuestionSet.Prediction prediction : set.predictions()) {
      distinct
          .computeIfAbsent(prediction.id(), unused -> new LinkedHashSet<>())
          .add(prediction.sql());
    }
    try (JdbcDatabase database = connect(set.file(db).orElseThrow());
        Nl2Sql nl2sql = open(database)) {
      for (QuestionSet.Entry entry : set.questions()) {
        Optional<QueryResult> gold =
            entry.db().equals(db) ? nl2sql.run(entry.goldSql()).result() : Optional.empty();
        if (gold.isEmpty()) {
          continue;
        }
        for (String sql : distinct.getOrDefault(entry.id(), Set.of())) {
          executions.set(0);
          Answer answer = nl2sql.run(sql);
          answer.result().ifPresent(result -> probes.add(executions.get() - 1));
          answer
              .result()
              .ifPresent(
                  result ->
                      count(
                          answer,
                          rule.matches(entry.goldSql(), gold.get().rows(), result.rows()),
                          tallies));
        }
      }
    }
  }

  /** Where a set has no rows, only what the text and the keys prove can be found. */
  private void gold(QuestionSet set) throws IOException, SQLException {
    Rates rates = new Rates();
    List<QuestionSet.Entry> questions = set.questions();
    for (String db : set.databases()) {
      Path empty = Files.createTempFile("checks", ".sqlite");
      if (set.file(db).isEmpty()) {
        try (Connection schema = set.connect(db);
            Statement statement = schema.createStatement()) {
          statement.executeUpdate("backup to " + empty);
        }
      }
      try (JdbcDatabase database = connect(set.file(db).orElse(empty));
          Nl2Sql nl2sql = open(database)) {
        questions.stream()
            .filter(entry -> entry.db().equals(db) && !entry.goldSql().isBlank())
            .map(entry -> nl2sql.run(entry.goldSql()))
            .filter(answer -> answer.result().isPresent())
            .forEach(answer -> count(answer, true, List.of(rates)));
      } finally {
        Files.delete(empty);
      }
    }
    rates.print("Gold of " + set.name());
    rates.printByCheck();
  }

  private void count(Answer answer, boolean right, List<Rates> tallies) {
    List<Problem> findings =
        answer.warnings().stream()
            .filter(warning -> !warning.code().equals(ProblemCode.TRUNCATED))
            .toList();
    Rates.Kind kind =
        !right
            ? Rates.Kind.WRONG
            : isEmpty(answer.result().orElseThrow())
                ? Rates.Kind.RIGHT_BUT_EMPTY
                : Rates.Kind.RIGHT;
    Set<String> codes =
        findings.stream().map(finding -> finding.code().name()).collect(Collectors.toSet());
    tallies.forEach(rates -> rates.add(kind, codes));
    if (lists && right && !findings.isEmpty()) {
      System.out.println(
          kind + " " + findings + " " + answer.sql().orElse("").replaceAll("\\s+", " "));
    }
  }

  private static boolean isEmpty(QueryResult result) {
    return result.rows().size() <= 1
        && result.rows().stream()
            .flatMap(List::stream)
            .allMatch(
                cell ->
                    cell == null || (cell instanceof Number number && number.doubleValue() == 0));
  }

  private JdbcDatabase connect(Path file) {
    return JdbcDatabase.builder()
        .jdbcUrl("jdbc:sqlite:" + file)
        .beforeExecution(
            query -> {
              executions.incrementAndGet();
              return Optional.empty();
            })
        .build();
  }

  private static Nl2Sql open(JdbcDatabase database) {
    return Nl2Sql.builder().database(database).environment(Map.of()).limits(LIMITS).build();
  }
}
