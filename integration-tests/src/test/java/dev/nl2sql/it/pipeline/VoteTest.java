package dev.nl2sql.it.pipeline;

import static dev.nl2sql.Vote.Stance.AGREES;
import static dev.nl2sql.Vote.Stance.DISSENTS;
import static dev.nl2sql.Vote.Stance.FAILED;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Vote;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.SqlGenerator;
import dev.nl2sql.generation.Strategy;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.testing.ScriptedModel;
import dev.nl2sql.validation.Verdict;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class VoteTest {
  private static final String PAID = "SELECT COUNT(*) FROM orders WHERE status = 'paid'";

  @RegisterExtension final Shop shop = new Shop();

  @Test
  void differentQueriesWithTheSameResultOutvoteTheFirst() {
    Answer answer = among(PAID, COUNT, "SELECT COUNT(id) * 1.0 AS n FROM orders");

    assertThat(number(answer)).isEqualTo(4);
    assertThat(answer.sql()).contains(COUNT);
    assertThat(stances(answer)).containsExactly(DISSENTS, AGREES, AGREES);
    assertThat(answer.vote().orElseThrow().ballots().get(0).sql()).isEqualTo(PAID);
    assertThat(answer.warnings()).isEmpty();
    assertThat(answer.toJson()).contains("\"stance\":\"dissents\"");
  }

  @Test
  void theOrderOfColumnsIsNoDisagreementAndTheCommonerOrderOfRowsWins() {
    Answer answer =
        among(
            "SELECT id, amount FROM orders ORDER BY amount",
            "SELECT amount, id FROM orders ORDER BY amount DESC",
            "SELECT id, amount FROM orders ORDER BY 2 DESC");

    assertThat(stances(answer)).containsOnly(AGREES);
    assertThat(answer.sql().orElseThrow()).endsWith("amount DESC");
  }

  @Test
  void cellsThatWereSwappedBetweenRowsAreAnotherResult() {
    Answer answer =
        among("SELECT 1, 'a' UNION ALL SELECT 2, 'b'", "SELECT 1, 'b' UNION ALL SELECT 2, 'a'");

    assertThat(stances(answer)).containsExactly(AGREES, DISSENTS);
  }

  @Test
  void largeWholeNumbersMustAgreeToTheLastDigitAndFractionsNearly() {
    assertThat(stances(among("SELECT 12345678901", "SELECT 12345678902"))).contains(DISSENTS);
    assertThat(stances(among("SELECT 0.1 + 0.2", "SELECT 0.3"))).containsOnly(AGREES);
  }

  @Test
  void aTieGoesToAResultWithSomethingInItAndIsReported() {
    Answer answer = among("SELECT id FROM orders WHERE amount < 0", PAID, COUNT);

    assertThat(answer.sql()).contains(PAID);
    assertThat(warnings(answer)).containsExactly(ProblemCode.CANDIDATES_DISAGREE);
  }

  @Test
  void anEmptyResultCanWin() {
    String none = "SELECT id FROM orders WHERE amount < 0";

    assertThat(among(COUNT, none, none).result().orElseThrow().rows()).isEmpty();
  }

  @Test
  void duplicatesRunOnceAndAddWeight() {
    AtomicInteger checked = new AtomicInteger();
    Answer answer =
        voters(PAID, COUNT, "select count(*)  from orders;")
            .validator(
                request -> {
                  checked.incrementAndGet();
                  return Verdict.accept();
                })
            .ask("How many orders?");

    assertThat(number(answer)).isEqualTo(4);
    assertThat(checked).hasValue(2);
  }

  @Test
  void candidatesThatFailDoNotFailTheQuestion() {
    Answer answer =
        voters("DROP TABLE orders", "SELECT nothing FROM orders")
            .voter(
                request -> {
                  throw new IllegalStateException("broken");
                })
            .voter(request -> Candidate.abstain())
            .voter(request -> Candidate.of(COUNT))
            .ask("How many orders?");

    assertThat(number(answer)).isEqualTo(4);
    assertThat(stances(answer)).containsExactly(FAILED, FAILED, FAILED, AGREES);
  }

  @Test
  void ifAllFailTheFirstFailureIsReported() {
    Answer answer = among("SELECT nothing FROM orders", "SELECT FROM");

    assertThat(code(answer)).isEqualTo(ProblemCode.UNKNOWN_COLUMN);
    assertThat(stances(answer)).containsOnly(FAILED);
  }

  @Test
  void aMajorityCanDecline() {
    Answer answer =
        voters(COUNT)
            .voter(request -> Candidate.unanswerable("There are no returns."))
            .voter(request -> Candidate.unanswerable("Returns are not recorded."))
            .ask("How many returns?");

    assertThat(answer.status()).isEqualTo(Answer.Status.REFUSED);
    assertThat(stances(answer)).containsExactly(DISSENTS, AGREES, AGREES);
  }

  @Test
  void generateVotesOnTheTextAndRunsNothing() {
    Answer answer = shop.open(voters(PAID, COUNT, COUNT + " ;")).generate("How many orders?");

    assertThat(answer.status()).isEqualTo(Answer.Status.GENERATED);
    assertThat(stances(answer)).containsExactly(DISSENTS, AGREES, AGREES);
  }

  @Test
  void candidatesAreWrittenSideBySide() {
    CountDownLatch together = new CountDownLatch(3);
    SqlGenerator waiting =
        request -> {
          together.countDown();
          return await(together) ? Candidate.of(COUNT) : Candidate.abstain();
        };

    Answer answer = voters().voter(waiting).voter(waiting).voter(waiting).ask("How many orders?");

    assertThat(stances(answer)).containsExactly(AGREES, AGREES, AGREES);
  }

  @Test
  void anExecutorWithOneThreadIsEnough() throws Exception {
    ExecutorService one = Executors.newSingleThreadExecutor();
    try {
      Nl2Sql nl2sql = shop.open(voters(PAID, COUNT, COUNT).executor(one));

      assertThat(number(nl2sql.askAsync("How many orders?").get(60, TimeUnit.SECONDS)))
          .isEqualTo(4);
    } finally {
      one.shutdownNow();
    }
  }

  @Test
  void cancellingStopsEveryCandidatesModelCall() throws Exception {
    CountDownLatch called = new CountDownLatch(2);
    CountDownLatch stopped = new CountDownLatch(2);
    LanguageModel stalling =
        request -> {
          called.countDown();
          if (!await(new CountDownLatch(1)) && Thread.currentThread().isInterrupted()) {
            stopped.countDown();
          }
          throw new IllegalStateException("stopped");
        };
    Nl2Sql nl2sql =
        shop.open(voters().voter(Strategy.DIRECT, stalling).voter(Strategy.PLAN_FIRST, stalling));

    CompletableFuture<Answer> future = nl2sql.askAsync("How many orders?");
    assertThat(await(called)).isTrue();
    future.cancel(true);

    assertThat(await(stopped)).isTrue();
  }

  @Test
  void eachModelWritesAndRepairsItsOwnCandidate() {
    ScriptedModel careless = ScriptedModel.replying("SELECT nothing FROM orders", COUNT);
    ScriptedModel down =
        ScriptedModel.replying()
            .thenFail(new ModelException(ModelException.Kind.UNAVAILABLE, "down"));

    Answer answer =
        voters()
            .voter(Strategy.DIRECT, down)
            .voter(Strategy.DECOMPOSED, careless)
            .ask("How many orders?");

    assertThat(stances(answer)).containsExactly(FAILED, AGREES);
    assertThat(answer.reasons().generator()).isEqualTo("model, decomposed");
    assertThat(Shop.prompt(careless, 1)).contains("smaller questions", "nothing");
    assertThat(answer.usage().modelCalls()).isEqualTo(3);
  }

  private Answer among(String... queries) {
    return voters(queries).ask("Tell me about the orders.");
  }

  private Nl2SqlBuilder voters(String... queries) {
    Nl2SqlBuilder builder = shop.builder().effort(Effort.THOROUGH);
    for (String sql : queries) {
      builder.voter(request -> Candidate.of(sql));
    }
    return builder;
  }

  private static List<Vote.Stance> stances(Answer answer) {
    return answer.vote().orElseThrow(() -> new AssertionError(answer)).ballots().stream()
        .map(Vote.Ballot::stance)
        .toList();
  }

  private static boolean await(CountDownLatch latch) {
    try {
      return latch.await(60, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
