package dev.nl2sql.eval;

import static dev.nl2sql.eval.Outcome.Verdict.FAILED;
import static dev.nl2sql.eval.Outcome.Verdict.RIGHT;
import static dev.nl2sql.eval.Outcome.Verdict.UNSCORED;
import static dev.nl2sql.eval.Outcome.Verdict.WRONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.nl2sql.Limits;
import dev.nl2sql.Usage;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.retry.RetryPolicy;
import dev.nl2sql.testing.ScriptedModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class EvaluationTest extends InAFolder {
  @Test
  void scoresEachAnswerAndAddsUpItsCost() throws Exception {
    ScriptedModel model =
        ScriptedModel.replying()
            .thenReply(ModelReply.of("SELECT count(id) AS n FROM orders").withTokens(400, 10))
            .thenReply(ModelReply.of("SELECT max(id) FROM customers").withTokens(300, 5))
            .thenReply("SELECT nothing FROM customers");

    Run run =
        asking(threeQuestions(), model)
            .configure(builder -> builder.retryPolicy(RetryPolicy.maxAttempts(1)))
            .run();

    assertThat(verdicts(run)).containsExactly(RIGHT, WRONG, FAILED);
    assertThat(run.outcomes().get(2).note()).startsWith("unknown_column");
    assertThat(run.totals().usage()).isEqualTo(Usage.of(3, 700, 15));
    assertThat(run.totals().accuracy()).hasValue(1 / 3.0);
    assertThat(run.totals().accuracyLow()).isCloseTo(0.0615, within(0.001));
    assertThat(run.totals().accuracyHigh()).isCloseTo(0.7923, within(0.001));
    assertThat(run.outcomes().get(1).tableRecall()).hasValue(1);
    assertThat(run.outcomes().get(1).tablesUsed()).hasValue(0);
    run.requireAccuracy(0.33);
    assertThatThrownBy(() -> run.requireAccuracy(0.34))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("1 right of 3", "What did we sell?", TOTAL);
  }

  @Test
  void tableRecallShowsAGoldTableThatWasNotOffered() throws Exception {
    database("shop.sqlite");
    Path file =
        write(
            "set.csv", "db,question,sql,gold_tables\nshop,How many?," + COUNT + ",Orders; refunds");

    assertThat(replying(QuestionSet.read(file), COUNT).run().totals().tableRecall()).hasValue(0.5);
  }

  @Test
  void brokenGoldIsUnscoredNeverRunAndFailsAnyThreshold() throws Exception {
    QuestionSet set =
        questions(
            "Wipe?",
            "DELETE FROM orders",
            "Typo?",
            "SELECT amont FROM orders",
            "None?",
            "",
            "Four?",
            "SELECT 4");

    Run run = replying(set, COUNT, COUNT, COUNT, COUNT).run();

    assertThat(verdicts(run)).containsExactly(UNSCORED, UNSCORED, UNSCORED, RIGHT);
    assertThat(run.outcomes().get(1).note()).contains("gold SQL failed", "amont");
    assertThat(run.totals().accuracy()).hasValue(1);
    assertThat(run.shortfall(0)).isPresent();
  }

  @Test
  void aBadLineFailsAnyThreshold() throws Exception {
    Run run = replying(questions("How many?", COUNT, "", COUNT), COUNT).run();

    assertThat(run.toString()).contains("line 2: there is no question");
    assertThat(run.shortfall(0)).isPresent();
  }

  @Test
  void truncatedAnswersAreJudgedOnAllTheirRows() throws Exception {
    QuestionSet set =
        questions(
            "Who?", NAMES, "Who is first?", NAMES + " LIMIT 2", "Ids?", "SELECT id FROM orders");

    Run run =
        replying(set, NAMES, NAMES, "SELECT id FROM orders")
            .configure(builder -> builder.limits(Limits.defaults().withMaxRows(2)))
            .maxComparedRows(3)
            .run();

    assertThat(verdicts(run)).containsExactly(RIGHT, WRONG, UNSCORED);
    assertThat(run.outcomes()).allMatch(outcome -> outcome.note().contains("truncated"));
  }

  @Test
  void alternativesRefusalsAndMissingDatabasesHaveTheirVerdicts() throws Exception {
    database("databases/shop.sqlite");
    write(
        "questions.jsonl",
        """
        {"db": "shop", "question": "Most?", "gold_sql": "SELECT 1", "gold_alternatives": ["SELECT 4"]}
        {"db": "shop", "question": "Weather?", "answerable": false, "category": "off topic"}
        {"db": "shop", "question": "Salaries?", "answerable": false, "category": "off topic"}
        {"db": "absent", "question": "How many?", "gold_sql": "SELECT 1"}
        """);

    Run run =
        replying(QuestionSet.read(folder), COUNT, TOTAL)
            .configure(
                builder ->
                    builder.generator(
                        request ->
                            request.inquiry().question().text().equals("Weather?")
                                ? Candidate.unanswerable("No weather here.")
                                : Candidate.abstain()))
            .run();

    assertThat(verdicts(run)).containsExactly(RIGHT, RIGHT, WRONG, UNSCORED);
    assertThat(run.totalsByCategory().get("off topic").accuracy()).hasValue(0.5);
  }

  @Test
  void aUrlCanNameEachDatabaseButTakesNoSettingsFromTheFile() throws Exception {
    database("elsewhere/shop.db");
    Path file =
        write(
            "set.csv",
            "db,question,sql\nshop,How many?,SELECT 4\nshop?mode=rwc&,How many?,SELECT 4");

    Run run =
        replying(QuestionSet.read(file), COUNT)
            .jdbcUrl("jdbc:sqlite:" + folder + "/elsewhere/{db}.db")
            .run();

    assertThat(verdicts(run)).containsExactly(RIGHT, UNSCORED);
  }

  @Test
  void questionsAreAskedAtOnceAndReportedInOrder() throws Exception {
    CountDownLatch together = new CountDownLatch(3);
    LanguageModel model =
        request -> {
          together.countDown();
          try {
            return ModelReply.of(together.await(20, TimeUnit.SECONDS) ? TOTAL : "alone");
          } catch (InterruptedException e) {
            throw new IllegalStateException(e);
          }
        };
    List<Integer> done = new ArrayList<>();

    Run run =
        asking(threeQuestions(), model)
            .parallelism(3)
            .observer((outcome, count, total) -> done.add(count))
            .run();

    assertThat(verdicts(run)).containsExactly(WRONG, RIGHT, WRONG);
    assertThat(done).containsExactly(1, 2, 3);
  }

  @Test
  void runsAreComparedOnTheQuestionsTheyShareWhereverThoseStand() throws Exception {
    Run before = replying(threeQuestions(), TOTAL, COUNT, NAMES).run();
    QuestionSet moved =
        questions(
            "New?",
            COUNT,
            "Who buys?",
            NAMES,
            "How many orders?",
            COUNT,
            "What did we sell?",
            TOTAL);

    Comparison comparison = replying(moved, COUNT, NAMES, COUNT, TOTAL).run().comparedWith(before);

    assertThat(comparison.fixed()).extracting(Outcome::id).containsExactly("3", "4");
    assertThat(comparison.broken()).isEmpty();
    assertThat(comparison.difference()).isEqualTo(2 / 3.0);
    assertThat(comparison.pValue()).isCloseTo(0.5, within(1e-9));
    Run byAnotherRule = replying(moved, COUNT, NAMES, COUNT, TOTAL).rule(ScoringRule.BIRD).run();
    assertThatThrownBy(() -> byAnotherRule.comparedWith(before)).hasMessageContaining("rules");
  }
}
