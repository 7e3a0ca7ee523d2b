package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.warnings;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.nl2sql.Answer;
import dev.nl2sql.Budget;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Effort;
import dev.nl2sql.Event;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.Vote;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.testing.ScriptedModel;
import dev.nl2sql.validation.Verdict;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(60)
class BudgetTest {
  private static final String FOREVER =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n) SELECT COUNT(*) FROM n";
  private static final Question QUESTION = Question.of("How many orders?");
  private static final Question HURRIED =
      QUESTION.withBudget(Budget.defaults().withDeadline(Duration.ofMillis(300)));

  /** Long enough for the work before a stall, even on a busy machine. */
  private static final Budget PATIENT = Budget.defaults().withDeadline(Duration.ofSeconds(2));

  @RegisterExtension final Shop shop = new Shop();

  @Test
  void theDeadlineStopsAModelAndLeavesNoInterruptBehind() {
    Answer answer = shop.open(shop.fast(Models::stall)).ask(HURRIED);

    assertThat(answer.status()).isEqualTo(Answer.Status.FAILED);
    assertThat(code(answer)).isEqualTo(ProblemCode.DEADLINE_EXCEEDED);
    assertThat(answer.problem().orElseThrow().detail()).contains("0.3 s", "NL2SQL_DEADLINE");
    assertThat(Thread.currentThread().isInterrupted()).isFalse();
  }

  @Test
  void theDeadlineStopsAQuery() {
    Answer answer = shop.open(shop.fast(request -> ModelReply.of(FOREVER))).ask(HURRIED);

    assertThat(code(answer)).isEqualTo(ProblemCode.DEADLINE_EXCEEDED);
  }

  @Test
  void theDeadlineEndsTheWaitForAConnection() throws Exception {
    HikariDataSource pool = shop.on(TestEngine.H2).dataSource(1);
    Nl2Sql nl2sql = shop.open(shop.fast(Models::sensible).dataSource(pool));

    try (Connection unused = pool.getConnection()) {
      assertThat(code(nl2sql.ask(HURRIED))).isEqualTo(ProblemCode.DEADLINE_EXCEEDED);
    }
    assertThat(number(nl2sql.ask(QUESTION))).isEqualTo(4);
  }

  @Test
  void theDeadlineEndsTheWaitOnTheExecutor() {
    List<Runnable> queue = new ArrayList<>();
    List<Event> events = new CopyOnWriteArrayList<>();
    Nl2Sql nl2sql =
        shop.open(shop.fast(ScriptedModel.replying()).executor(queue::add).listener(events::add));

    Answer answer = nl2sql.askAsync(HURRIED).join();
    queue.forEach(Runnable::run);

    assertThat(code(answer)).isEqualTo(ProblemCode.DEADLINE_EXCEEDED);
    assertThat(events).hasExactlyElementsOfTypes(Event.Started.class, Event.Finished.class);
  }

  @Test
  void aSlowContinuationDelaysNoOtherDeadline() {
    Nl2Sql nl2sql = shop.open(shop.fast(ScriptedModel.replying()).executor(never -> {}));
    CompletableFuture<Answer> first = nl2sql.askAsync(HURRIED);

    Answer second = first.thenApply(late -> nl2sql.askAsync(HURRIED).join()).join();

    assertThat(code(second)).isEqualTo(ProblemCode.DEADLINE_EXCEEDED);
  }

  @Test
  void aResultThatAwaitedItsVerdictIsKept() {
    Answer answer = stallingAt(request -> request.purpose().equals("verification")).ask(QUESTION);

    assertThat(number(answer)).isEqualTo(4);
    assertThat(warnings(answer)).containsExactly(ProblemCode.NOT_VERIFIED, ProblemCode.CUT_SHORT);
  }

  @Test
  void aResultThatTheApplicationsVerifierNeverPassedIsNotKept() {
    ModelRequest judge = ModelRequest.builder().message(Message.user("Fit to show?")).build();

    Answer answer =
        shop.fast(Models::sensible)
            .budget(Budget.defaults().withMaxModelCalls(1))
            .verifier(
                request -> {
                  request.inquiry().model().orElseThrow().complete(judge);
                  return Verdict.accept();
                })
            .ask("How many orders?");

    assertThat(code(answer)).isEqualTo(ProblemCode.BUDGET_EXCEEDED);
    assertThat(answer.result()).isEmpty();
  }

  @Test
  void aDoubtedResultOutlivesItsRepair() {
    ScriptedModel script =
        ScriptedModel.replying(CLEAR, COUNT, "{\"verdict\": \"wrong\", \"reason\": \"Too many.\"}");

    Answer answer =
        shop.builder()
            .budget(PATIENT)
            .model(
                request ->
                    script.requests().size() < 3 ? script.complete(request) : Models.stall(request))
            .ask("How many orders?");

    assertThat(number(answer)).isEqualTo(4);
    assertThat(warnings(answer))
        .containsExactly(ProblemCode.DOUBTFUL_RESULT, ProblemCode.CUT_SHORT);
  }

  @Test
  void theCandidatesThatFinishedAreCounted() {
    Answer answer =
        stallingAt(request -> Models.text(request).contains("set out a plan"))
            .ask(QUESTION.withEffort(Effort.THOROUGH));

    assertThat(number(answer)).isEqualTo(4);
    assertThat(answer.vote().orElseThrow().count(Vote.Stance.AGREES)).isEqualTo(2);
    assertThat(warnings(answer)).containsExactly(ProblemCode.CUT_SHORT);
  }

  @Test
  void parallelCandidatesShareTheCalls() {
    AtomicInteger calls = new AtomicInteger();
    Nl2Sql nl2sql =
        shop.open(
            shop.builder()
                .effort(Effort.THOROUGH)
                .model(
                    request -> {
                      calls.incrementAndGet();
                      return Models.sensible(request);
                    }));

    for (int allowed = 1; allowed <= 7; allowed++) {
      calls.set(0);
      Answer answer = nl2sql.ask(QUESTION.withBudget(Budget.defaults().withMaxModelCalls(allowed)));

      assertThat(calls).hasValue(allowed);
      assertThat(answer.usage().modelCalls()).isEqualTo(allowed);
      if (allowed <= 3) {
        assertThat(code(answer)).isEqualTo(ProblemCode.BUDGET_EXCEEDED);
      } else {
        assertThat(number(answer)).isEqualTo(4);
        assertThat(warnings(answer).contains(ProblemCode.CUT_SHORT)).isEqualTo(allowed < 7);
      }
    }
  }

  @Test
  void tokensAreCountedAsReportedAndTheLastReplyIsCapped() {
    ScriptedModel model =
        ScriptedModel.replying()
            .thenReply(ModelReply.of("SELECT a FROM orders").withTokens(900, 6_100))
            .thenReply(ModelReply.of("SELECT b FROM orders").withTokens(900, 2_000));

    Answer answer =
        shop.fast(model).budget(Budget.defaults().withMaxTokens(10_000)).ask("How many orders?");

    assertThat(code(answer)).isEqualTo(ProblemCode.BUDGET_EXCEEDED);
    assertThat(model.requests().get(0).maxOutputTokens()).isEmpty();
    assertThat(model.requests().get(1).maxOutputTokens().orElseThrow()).isLessThan(3_000);
  }

  @Test
  void aModelThatCountsNoTokensIsEstimated() {
    ScriptedModel model =
        ScriptedModel.replying("-- " + "x".repeat(30_000) + "\nSELECT a FROM orders");

    Answer answer =
        shop.fast(model).budget(Budget.defaults().withMaxTokens(10_000)).ask("How many orders?");

    assertThat(code(answer)).isEqualTo(ProblemCode.BUDGET_EXCEEDED);
  }

  @Test
  void theEnvironmentRaisesTheDeadlineAndTheModelIsToldWhatIsLeft() {
    ScriptedModel model = ScriptedModel.replying(COUNT);

    shop.fast(model).environment(Map.of("NL2SQL_DEADLINE", " 3600 ")).ask("How many orders?");

    assertThat(model.requests().get(0).timeout().orElseThrow())
        .isBetween(Duration.ofMinutes(59), Duration.ofHours(1));
    for (String bad : List.of("soon", "0", "-1", "1e400")) {
      assertThatThrownBy(() -> shop.builder().environment(Map.of("NL2SQL_DEADLINE", bad)).build())
          .isInstanceOf(ConfigurationException.class)
          .hasMessageContaining("NL2SQL_DEADLINE");
    }
  }

  @Test
  void anAnswerThatWasCutShortIsNotCached() {
    Nl2Sql nl2sql =
        shop.open(shop.builder().model(Models::sensible).effort(Effort.THOROUGH).sqlCache(10));
    nl2sql.ask(QUESTION.withBudget(Budget.defaults().withMaxModelCalls(6)));

    assertThat(nl2sql.ask(QUESTION).isFromCache()).isFalse();
    assertThat(nl2sql.ask(QUESTION).isFromCache()).isTrue();
  }

  @Test
  void closingLeavesNoTimer() {
    Set<Thread> before = timers();
    Nl2Sql nl2sql = shop.open(shop.fast(Models::stall).executor(never -> {}));
    nl2sql.ask(HURRIED);
    CompletableFuture<Answer> waiting = nl2sql.askAsync(QUESTION);
    assertThat(timers()).anyMatch(thread -> !before.contains(thread));

    nl2sql.close();

    assertThat(before).containsAll(timers());
    assertThat(code(waiting.join())).isEqualTo(ProblemCode.CANCELLED);
  }

  private Nl2Sql stallingAt(Predicate<ModelRequest> stalls) {
    return shop.open(
        shop.builder()
            .budget(PATIENT)
            .model(
                request ->
                    stalls.test(request) ? Models.stall(request) : Models.sensible(request)));
  }

  private static Set<Thread> timers() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("nl2sql-deadline"))
        .collect(toSet());
  }
}
