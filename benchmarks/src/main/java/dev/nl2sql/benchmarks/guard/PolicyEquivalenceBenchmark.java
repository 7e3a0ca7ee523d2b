package dev.nl2sql.benchmarks.guard;

import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.benchmarks.data.Rows;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.SqlGuard;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Runs every Spider gold query under random policies, and directly on a copy of the database that
 * was physically filtered and masked, and compares the results as multisets.
 */
public final class PolicyEquivalenceBenchmark {
  private static final int POLICIES = 3;
  private static final Pattern LIMIT = Pattern.compile("(?i)\\s+LIMIT\\s+\\d+");

  private final Map<String, Integer> outcomes = new TreeMap<>();
  private final Tally changed = new Tally();
  private final Tally withRows = new Tally();

  private PolicyEquivalenceBenchmark() {}

  /** Takes the data folder. */
  public static void main(String[] arguments) throws IOException, SQLException {
    QuestionSet spider = QuestionSet.in(arguments, "spider-dev");
    PolicyEquivalenceBenchmark benchmark = new PolicyEquivalenceBenchmark();
    Map<String, List<QuestionSet.Entry>> questions =
        spider.questions().stream()
            .collect(
                Collectors.groupingBy(QuestionSet.Entry::db, TreeMap::new, Collectors.toList()));
    for (Map.Entry<String, List<QuestionSet.Entry>> database : questions.entrySet()) {
      for (int seed = 0; seed < POLICIES && spider.file(database.getKey()).isPresent(); seed++) {
        benchmark.run(
            spider,
            database.getKey(),
            database.getValue(),
            new Random(31L * database.getKey().hashCode() + seed));
      }
    }
    System.out.printf(
        "%s%nthe policy changed the result: %s%nthe result had rows: %s%n",
        benchmark.outcomes, benchmark.changed, benchmark.withRows);
  }

  private void run(QuestionSet set, String db, List<QuestionSet.Entry> questions, Random random)
      throws IOException, SQLException {
    Catalog catalog = set.catalog(db);
    try (Connection original = set.connect(db);
        Connection copy = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      try (Statement statement = copy.createStatement()) {
        statement.executeUpdate("restore from '" + set.file(db).orElseThrow() + "'");
      }
      SqlGuard guard =
          SqlGuard.builder(Dialect.sqlite(), catalog)
              .build()
              .restrictedTo(RandomPolicy.imposeOn(copy, catalog, random));
      for (QuestionSet.Entry question : questions) {
        String outcome = compare(guard, original, copy, question.goldSql());
        outcomes.merge(outcome, 1, Integer::sum);
        if (!outcome.startsWith("equal")) {
          System.out.println("  " + outcome + "\t" + db + "\t" + question.goldSql());
        }
      }
    }
  }

  private String compare(SqlGuard guard, Connection original, Connection copy, String sql)
      throws SQLException {
    if (guard.check(sql).query().isEmpty()) {
      return "refused";
    }
    List<String> expected = multiset(copy, sql);
    List<String> actual = multiset(original, protect(guard, sql));
    changed.add(!expected.equals(multiset(original, sql)));
    withRows.add(!expected.isEmpty());
    if (actual.equals(expected)) {
      return "equal";
    }
    String unlimited = LIMIT.matcher(sql).replaceAll("");
    return actual.size() == expected.size()
            && multiset(original, protect(guard, unlimited)).equals(multiset(copy, unlimited))
        ? "equal once LIMIT is removed"
        : "different";
  }

  private static String protect(SqlGuard guard, String sql) {
    return guard.protect(guard.check(sql).query().orElseThrow()).sql();
  }

  /** Sums in another order differ in their last digits. */
  private static List<String> multiset(Connection connection, String sql) throws SQLException {
    return Rows.of(connection, sql).stream()
        .map(
            row ->
                row.stream()
                    .map(
                        cell ->
                            cell instanceof Number number
                                ? new BigDecimal(number.toString(), new MathContext(12))
                                    .stripTrailingZeros()
                                    .toPlainString()
                                : cell == null ? "NULL" : "'" + cell + "'")
                    .collect(Collectors.joining(",")))
        .sorted()
        .toList();
  }
}
