package dev.nl2sql.benchmarks.rules;

import dev.nl2sql.benchmarks.data.JsonLines;
import dev.nl2sql.benchmarks.data.QuestionSet;
import dev.nl2sql.benchmarks.data.QuestionSet.Entry;
import dev.nl2sql.eval.ScoringRule;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * How many questions the rules answer with no model and no knowledge, and how many of those
 * rightly. After the data folder may come the names of some sets, and {@code wrong} or {@code all}
 * to print those questions.
 */
public final class RulesBenchmark {
  private final List<String> options;

  private RulesBenchmark(List<String> options) {
    this.options = options;
  }

  public static void main(String[] arguments) throws IOException, SQLException {
    QuestionSet spider = QuestionSet.in(arguments, "spider-dev");
    QuestionSet bird = QuestionSet.in(arguments, "bird-dev");
    QuestionSet defog = QuestionSet.in(arguments, "defog");
    RulesBenchmark benchmark = new RulesBenchmark(List.of(arguments).subList(1, arguments.length));
    List<String> databases =
        spider.databases().stream().filter(db -> spider.file(db).isPresent()).toList();
    Predicate<Entry> odd = entry -> databases.indexOf(entry.db()) % 2 == 0;
    List<Entry> unanswerable =
        JsonLines.read(defog.folder().resolve("unanswerable.jsonl")).stream()
            .map(
                line ->
                    new Entry(
                        line.path("id").asText(),
                        line.path("db").asText(),
                        line.path("question").asText(),
                        "",
                        line))
            .toList();

    System.out.println(Score.HEADER);
    benchmark.run(
        "spider-odd", spider, spider.questions().stream().filter(odd).toList(), ScoringRule.SPIDER);
    benchmark.run(
        "spider-even",
        spider,
        spider.questions().stream().filter(odd.negate()).toList(),
        ScoringRule.SPIDER);
    benchmark.run("spider-synonyms", spider, reworded(spider, "syn"), ScoringRule.SPIDER);
    benchmark.run("spider-chinese", spider, reworded(spider, "zh"), ScoringRule.SPIDER);
    benchmark.run(
        "sparc-openings",
        spider,
        QuestionSet.in(arguments, "sparc-dev").questions().stream()
            .filter(entry -> entry.fields().path("turn").asInt() == 0)
            .toList(),
        ScoringRule.SPIDER);
    benchmark.run("bird", bird, bird.questions(), ScoringRule.BIRD);
    benchmark.run("defog", defog, defog.questions(), ScoringRule.SPIDER);
    benchmark.run("unanswerable", defog, unanswerable, ScoringRule.SPIDER);
  }

  private static List<Entry> reworded(QuestionSet set, String wording) throws IOException {
    return set.questions().stream()
        .filter(entry -> entry.fields().path(wording + "_same_gold").asBoolean())
        .map(
            entry ->
                new Entry(
                    entry.id(),
                    entry.db(),
                    entry.text("question_" + wording),
                    entry.goldSql(),
                    entry.fields()))
        .toList();
  }

  private void run(String name, QuestionSet set, List<Entry> entries, ScoringRule rule)
      throws SQLException {
    List<String> chosen = new ArrayList<>(options);
    chosen.removeAll(List.of("wrong", "all"));
    if (!chosen.isEmpty() && !chosen.contains(name)) {
      return;
    }
    Score score = new Score();
    for (String db :
        entries.stream()
            .map(Entry::db)
            .distinct()
            .filter(db -> set.file(db).isPresent())
            .toList()) {
      try (Examiner examiner = new Examiner(set.file(db).orElseThrow(), rule)) {
        for (Entry entry : entries.stream().filter(each -> each.db().equals(db)).toList()) {
          Examiner.Trial trial = examiner.ask(entry);
          score.add(trial);
          if (options.contains("all") || (options.contains("wrong") && trial.outcome().isFault())) {
            System.err.printf(
                "%s %s: %s%n  rules: %s%n  gold:  %s%n",
                trial.outcome(),
                db,
                entry.question(),
                trial.said().replaceAll("\\s+", " "),
                entry.goldSql().replaceAll("\\s+", " "));
          }
        }
      }
    }
    System.out.println(score.row(name));
  }
}
