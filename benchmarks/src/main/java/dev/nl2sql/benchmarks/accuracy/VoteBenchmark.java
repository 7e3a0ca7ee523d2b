package dev.nl2sql.benchmarks.accuracy;

import static java.util.stream.Collectors.groupingBy;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.benchmarks.data.DirectSql;
import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.benchmarks.data.QuestionSet.Entry;
import dev.nl2sql.eval.ScoringRule;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.jdbc.JdbcDatabase;
import dev.nl2sql.retry.RetryPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;

/**
 * Lets every system's recorded Spider predictions be a voter of {@link Effort#THOROUGH}. It
 * measures the vote, and not this library's accuracy.
 *
 * <p>Arguments: the data folder, then optionally a seed by which to shuffle the voters, who
 * otherwise stand in the order of their names.
 */
public final class VoteBenchmark {
  private final Map<String, Map<String, String>> sqlBySystemAndId = new TreeMap<>();
  private final List<String> voters;
  private volatile String currentId = "";
  private int asked;
  private int right;
  private int doubted;
  private int doubtedAndRight;

  private VoteBenchmark(QuestionSet set, String[] args) throws IOException {
    for (QuestionSet.Prediction prediction : set.predictions()) {
      sqlBySystemAndId
          .computeIfAbsent(prediction.system(), unused -> new HashMap<>())
          .put(prediction.id(), prediction.sql());
    }
    voters = new ArrayList<>(sqlBySystemAndId.keySet());
    if (args.length > 1) {
      Collections.shuffle(voters, new Random(Long.parseLong(args[1])));
    }
  }

  /** Prints the accuracy of the winners. */
  public static void main(String[] args) throws IOException, SQLException {
    QuestionSet set = QuestionSet.in(args, "spider-dev");
    VoteBenchmark vote = new VoteBenchmark(set, args);
    for (List<Entry> entries : set.questions().stream().collect(groupingBy(Entry::db)).values()) {
      Optional<Path> database = set.file(entries.get(0).db());
      if (database.isPresent()) {
        vote.ask(database.get(), entries);
      }
    }
    System.out.printf(
        "%d voters: %d of %d right, %.2f%%. Warned of disagreement: %d, of which %d are right.%n",
        vote.voters.size(),
        vote.right,
        vote.asked,
        100.0 * vote.right / vote.asked,
        vote.doubted,
        vote.doubtedAndRight);
  }

  private void ask(Path database, List<Entry> entries) throws SQLException {
    Nl2SqlBuilder builder =
        Nl2Sql.builder()
            .environment(Map.of())
            // The rule-based generator would answer some questions before any vote.
            .discovery(false)
            .effort(Effort.THOROUGH)
            .retryPolicy(RetryPolicy.maxAttempts(1));
    for (String voter : voters) {
      Map<String, String> sqlById = sqlBySystemAndId.getOrDefault(voter, Map.of());
      builder.voter(
          request -> {
            String sql = sqlById.getOrDefault(currentId, "");
            return sql.isBlank() ? Candidate.abstain() : Candidate.of(sql);
          });
    }
    try (JdbcDatabase jdbc = JdbcDatabase.builder().jdbcUrl("jdbc:sqlite:" + database).build();
        Nl2Sql nl2sql = builder.database(jdbc).build()) {
      for (Entry entry : entries) {
        currentId = entry.id();
        count(database, entry, nl2sql.ask(entry.question()));
      }
    }
  }

  private void count(Path database, Entry entry, Answer answer) throws SQLException {
    if (answer.status() == Answer.Status.ANSWERED && answer.vote().isEmpty()) {
      System.out.println("Answered without a vote: " + entry.id());
    }
    var gold = DirectSql.rows(database, entry.goldSql()).orElseThrow();
    boolean isRight =
        answer.status() == Answer.Status.ANSWERED
            && DirectSql.rows(database, answer.sql().orElse(""))
                .filter(rows -> ScoringRule.SPIDER.matches(entry.goldSql(), gold, rows))
                .isPresent();
    boolean isDoubted =
        answer.warnings().stream()
            .anyMatch(warning -> warning.code().equals(ProblemCode.CANDIDATES_DISAGREE));
    asked++;
    right += isRight ? 1 : 0;
    doubted += isDoubted ? 1 : 0;
    doubtedAndRight += isDoubted && isRight ? 1 : 0;
  }
}
