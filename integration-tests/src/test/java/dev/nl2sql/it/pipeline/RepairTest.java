package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.prompt;
import static dev.nl2sql.it.pipeline.Shop.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.nl2sql.Answer;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.retry.RetryPolicy;
import dev.nl2sql.testing.ScriptedModel;
import dev.nl2sql.validation.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RepairTest {
  private static final String WRONG =
      "{\"verdict\": \"wrong\", \"reason\": \"It counts open orders too.\"}";
  private static final String PAID = COUNT + " WHERE status = 'paid'";

  @RegisterExtension final Shop shop = new Shop();

  @Test
  void allProblemsGoBackToTheModelWithTheSql() {
    ScriptedModel model = ScriptedModel.replying("SELECT amout, name FROM orders", COUNT);

    Answer answer = shop.fast(model).ask("How many orders?");

    assertThat(number(answer)).isEqualTo(4);
    assertThat(answer.attempts().get(0).problems()).hasSize(2);
    List<Message> messages = model.requests().get(1).messages();
    assertThat(messages.subList(0, 2)).isEqualTo(model.requests().get(0).messages());
    assertThat(messages.get(2).text()).contains("SELECT amout, name FROM orders");
    assertThat(messages.get(3).text()).contains("amount", "customers");
  }

  @Test
  void whatOnlyTheDatabaseFindsIsRepairedToo() {
    shop.on(TestEngine.POSTGRESQL);
    ScriptedModel model =
        ScriptedModel.replying(
            "SELECT status, SUM(amount) FROM orders",
            "SELECT 1 / (COUNT(*) - 4) FROM orders",
            COUNT);

    assertThat(number(shop.fast(model).ask("How many orders?"))).isEqualTo(4);
    assertThat(prompt(model, 2)).contains("GROUP BY", "division by zero");
  }

  @Test
  void aFailureReportsTheAttemptsTheLastSqlAndTheLastProblem() {
    Answer answer =
        shop.fast(
                ScriptedModel.replying(
                    "SELECT a FROM orders", "SELECT FROM", "SELECT 1 FROM nowhere"))
            .ask("How many orders?");

    assertThat(answer.status()).isEqualTo(Answer.Status.FAILED);
    assertThat(answer.attempts()).hasSize(3);
    assertThat(answer.sql()).contains("SELECT 1 FROM nowhere");
    assertThat(code(answer)).isEqualTo(ProblemCode.UNKNOWN_TABLE);
  }

  @Test
  void aRepeatedQueryIsNotRunAgain() {
    AtomicInteger validated = new AtomicInteger();
    Answer answer =
        shop.fast(ScriptedModel.replying(COUNT, "select  COUNT(*)\nfrom orders;"))
            .retryPolicy(RetryPolicy.maxAttempts(2))
            .validator(request -> Verdict.repair("Objection " + validated.incrementAndGet()))
            .ask("How many orders?");

    assertThat(validated).hasValue(1);
    assertThat(answer.attempts().get(1).has(ProblemCode.REPEATED_SQL)).isTrue();
    assertThat(answer.problem().orElseThrow().detail()).isEqualTo("Objection 1");
  }

  @Test
  void aDoubtedResultIsImprovedOn() {
    ScriptedModel model = ScriptedModel.replying(CLEAR, COUNT, WRONG, PAID, OK);

    Answer answer = shop.builder().model(model).ask("How many paid orders?");

    assertThat(number(answer)).isEqualTo(2);
    assertThat(answer.warnings()).isEmpty();
    assertThat(prompt(model, 3)).contains("It counts open orders too.");
  }

  @Test
  void aDoubtedResultThatIsNeverImprovedOnIsKept() {
    ModelException outage = new ModelException(ModelException.Kind.UNAVAILABLE, "down");
    for (ScriptedModel model :
        List.of(
            ScriptedModel.replying(CLEAR, COUNT, WRONG, COUNT),
            ScriptedModel.replying(CLEAR, COUNT, WRONG, "SELECT x FROM orders", "no idea"),
            ScriptedModel.replying(CLEAR, COUNT, WRONG).thenFail(outage))) {
      Answer answer = shop.builder().model(model).ask("How many paid orders?");

      assertThat(number(answer)).isEqualTo(4);
      assertThat(answer.sql()).contains(COUNT);
      assertThat(warnings(answer)).containsExactly(ProblemCode.DOUBTFUL_RESULT);
    }
  }

  @Test
  void theModelJudgesWhetherAnEmptyResultIsPlausible() {
    ScriptedModel model =
        ScriptedModel.replying(CLEAR, "SELECT id FROM orders WHERE amount > 1000", OK);

    Answer answer = shop.builder().model(model).ask("Which orders are above 1000?");

    assertThat(answer.result().orElseThrow().rows()).isEmpty();
    assertThat(answer.warnings()).isEmpty();
    assertThat(prompt(model, 2)).contains("returned no rows");
  }

  @Test
  void theAskersWordingUsedAsAValueIsRepairedWithTheStoredOne() {
    shop.database()
        .execute(
            "CREATE TABLE staff(id INT, dept VARCHAR(20))",
            "INSERT INTO staff VALUES (1, '财务中心'), (2, '财务中心'), (3, '销售部')");
    ScriptedModel model =
        ScriptedModel.replying(
            "SELECT COUNT(*) FROM staff WHERE dept='财务'",
            "SELECT COUNT(*) FROM staff WHERE dept='财务中心'");

    Answer answer = shop.fast(model).ask("财务有几个人？");

    assertThat(number(answer)).isEqualTo(2);
    assertThat(prompt(model, 0)).contains("staff.dept = '财务中心'");
    assertThat(answer.attempts().get(0).problems().get(0).detail()).contains("'财务中心'");
  }

  @Test
  void aZeroThatIsTheTruthIsNotRepaired() {
    Answer answer =
        shop.fast(ScriptedModel.replying(PAID + " AND amount > 1000"))
            .ask("How many paid orders are above 1000?");

    assertThat(number(answer)).isZero();
    assertThat(answer.warnings()).isEmpty();
  }

  @Test
  void aWrongKeyEndsTheQuestionAtOnce() {
    Answer answer =
        shop.builder()
            .model(
                ScriptedModel.replying()
                    .thenFail(new ModelException(ModelException.Kind.CREDENTIALS, "Bad key.")))
            .ask("How many orders?");

    assertThat(code(answer)).isEqualTo(ProblemCode.MODEL_CREDENTIALS);
    assertThat(answer.usage().modelCalls()).isEqualTo(1);
  }

  @Test
  void aLostConnectionNeverGoesToTheModel() {
    HikariDataSource pool = shop.on(TestEngine.H2).dataSource(1);
    ScriptedModel model = ScriptedModel.replying(COUNT);
    Nl2Sql nl2sql = shop.open(shop.fast(model).dataSource(pool));
    pool.close();

    assertThat(code(nl2sql.ask("How many orders?"))).isEqualTo(ProblemCode.DATABASE_UNAVAILABLE);
    assertThat(model.requests()).hasSize(1);
  }

  @Test
  void aRunawayQueryEndsInATypedTimeout() {
    Answer answer =
        shop.fast(
                ScriptedModel.replying(
                    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n) SELECT COUNT(*) FROM n"))
            .limits(Limits.defaults().withTimeout(Duration.ofMillis(300)))
            .ask("Count forever.");

    assertThat(code(answer)).isEqualTo(ProblemCode.QUERY_TIMEOUT);
  }

  @Test
  void aPolicyThatNeverStopsIsStillBounded() {
    Answer answer =
        shop.fast(request -> ModelReply.of("no"))
            .retryPolicy(request -> RetryPolicy.Decision.REPAIR)
            .ask("How many orders?");

    assertThat(answer.attempts()).hasSize(RetryPolicy.ATTEMPT_LIMIT);
  }

  @Test
  void theLastSqlAndTheLastProblemBelongTogetherAfterARepeat() {
    Answer answer =
        shop.fast(
                ScriptedModel.replying(
                    "SELECT 1 FROM nowhere", "SELECT x FROM orders", "SELECT 1 FROM nowhere"))
            .ask("How many orders?");

    assertThat(answer.sql()).contains("SELECT 1 FROM nowhere");
    assertThat(code(answer)).isEqualTo(ProblemCode.UNKNOWN_TABLE);
  }

  @Test
  void aDoubtedResultIsKeptWhenItsRepairIsRefused() {
    Answer answer =
        shop.builder()
            .model(ScriptedModel.replying(CLEAR, COUNT, WRONG, PAID))
            .validator(
                request ->
                    request.query().sql().contains("paid")
                        ? Verdict.refuse("No.")
                        : Verdict.accept())
            .ask("How many paid orders?");

    assertThat(number(answer)).isEqualTo(4);
    assertThat(warnings(answer)).containsExactly(ProblemCode.DOUBTFUL_RESULT);
  }

  @Test
  void aResultThatACheckDoubtsDoesNotSlipPastTheApplicationsVerifier() {
    String doubted = COUNT + " WHERE status = 'Paid'";

    Answer answer =
        shop.fast(ScriptedModel.replying(doubted, doubted))
            .verifier(request -> Verdict.refuse("Small counts are confidential."))
            .ask("How many paid orders?");

    assertThat(answer.status()).isEqualTo(Answer.Status.REFUSED);
    assertThat(answer.result()).isEmpty();
  }
}
