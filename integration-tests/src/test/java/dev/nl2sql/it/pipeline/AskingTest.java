package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Event;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.Stage;
import dev.nl2sql.Usage;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AskingTest {
  @RegisterExtension final Shop shop = new Shop();

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "H2", "DUCKDB", "POSTGRESQL", "MARIADB"})
  void aBalancedQuestionTakesThreeCallsAndShowsItsWork(TestEngine engine) {
    shop.on(engine);
    ScriptedModel model =
        ScriptedModel.replying(CLEAR)
            .thenReply(
                ModelReply.of("```sql\n" + COUNT + "\n```\nCounts the orders.").withTokens(400, 20))
            .thenReply(OK);

    Answer answer = shop.builder().model(model).ask("How many orders?");

    assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(answer.result().orElseThrow().scalar()).isEqualTo(4L);
    assertThat(answer.sql()).contains(COUNT);
    assertThat(answer.warnings()).isEmpty();
    assertThat(answer.usage()).isEqualTo(Usage.of(3, 400, 20));
    assertThat(answer.reasons().generator()).isEqualTo("model");
    assertThat(answer.reasons().explanation()).isEqualTo("Counts the orders.");
    assertThat(answer.reasons().tables()).hasSize(1);
    assertThat(answer.reasons().checks()).contains("read-only", "dry run", "verdict");
    assertThat(model.requests())
        .extracting(ModelRequest::purpose)
        .containsExactly("intent", "generation", "verification");
  }

  @Test
  void aFastQuestionTakesOneCall() {
    Answer answer = shop.fast(ScriptedModel.replying(COUNT)).ask("How many orders?");

    assertThat(number(answer)).isEqualTo(4);
    assertThat(answer.usage().modelCalls()).isEqualTo(1);
  }

  @Test
  void garbledIntentAndVerdictCostOnlyWarnings() {
    Answer answer =
        shop.builder()
            .model(ScriptedModel.replying("Sure! {status", COUNT, "{\"verdict\": 7}"))
            .ask("How many orders?");

    assertThat(number(answer)).isEqualTo(4);
    assertThat(warnings(answer))
        .containsExactly(ProblemCode.INTENT_UNKNOWN, ProblemCode.NOT_VERIFIED);
  }

  @Test
  void anUnanswerableQuestionIsRefusedWithTheReason() {
    Answer analysed =
        shop.builder()
            .model(
                ScriptedModel.replying(
                    "{\"status\": \"unanswerable\", \"reason\": \"No weather is recorded.\"}"))
            .ask("Will it rain?");
    Answer declined =
        shop.fast(ScriptedModel.replying("{\"unanswerable\": \"No weather is recorded.\"}"))
            .ask("Will it rain?");

    for (Answer answer : List.of(analysed, declined)) {
      assertThat(answer.status()).isEqualTo(Answer.Status.REFUSED);
      assertThat(code(answer)).isEqualTo(ProblemCode.UNANSWERABLE);
      assertThat(answer.problem().orElseThrow().message()).isEqualTo("No weather is recorded.");
    }
  }

  @Test
  void blankAndOversizedQuestionsSpendNoCall() {
    Nl2Sql nl2sql = shop.open(shop.fast(ScriptedModel.replying()));

    for (String text : List.of("", " \t\u3000\u00a0", "x".repeat(Question.MAX_LENGTH + 1))) {
      Answer answer = nl2sql.ask(text);
      assertThat(code(answer)).isEqualTo(ProblemCode.INVALID_QUESTION);
      assertThat(answer.conversation().turns()).isEmpty();
    }
  }

  @Test
  void withoutAModelTheProblemSaysHowToSetOneUp() {
    Answer answer = shop.builder().ask("Who is likely to leave us?");

    assertThat(code(answer)).isEqualTo(ProblemCode.NO_MODEL);
    assertThat(answer.problem().orElseThrow().detail()).contains("NL2SQL_MODEL");
  }

  @Test
  void anEmptySchemaIsAConfigurationError() {
    try (TestDatabase empty = TestEngine.H2.create()) {
      assertThatThrownBy(() -> Nl2Sql.builder().jdbcUrl(empty.url()).environment(Map.of()).build())
          .isInstanceOf(ConfigurationException.class)
          .hasMessageContaining("no tables");
    }
  }

  @Test
  void messagesForEndUsersFollowTheQuestionsLanguage() {
    Nl2Sql nl2sql = shop.open(shop.fast(request -> ModelReply.of("DELETE FROM orders")));

    assertThat(nl2sql.ask("删除所有订单").problem().orElseThrow().message()).contains("只能读取");
    assertThat(nl2sql.ask("Delete all the orders from 北京").problem().orElseThrow().message())
        .contains("only be read");
  }

  @Test
  void generateChecksButDoesNotExecute() {
    Answer answer =
        shop.open(
                shop.fast(
                    ScriptedModel.replying("SELECT abs(-9223372036854775807 - 1) FROM orders")))
            .generate("Overflow?");

    assertThat(answer.status()).isEqualTo(Answer.Status.GENERATED);
    assertThat(answer.result()).isEmpty();
    assertThat(answer.executedSql()).isEmpty();
    assertThat(answer.reasons().checks()).contains("dry run");
  }

  @Test
  void ownSqlIsCheckedRunAndStreamedWithNoModel() {
    Nl2Sql nl2sql = shop.open(shop.builder().limits(Limits.defaults().withMaxRows(2)));
    List<Object> streamed = new ArrayList<>();

    Answer capped = nl2sql.run("SELECT id FROM orders ORDER BY id; -- all");
    Answer exported =
        nl2sql.stream("SELECT id FROM orders ORDER BY id", row -> streamed.add(row.get(0)));
    Answer misspelled = nl2sql.check("SELECT amout FROM orders");

    assertThat(capped.result().orElseThrow().rows()).containsExactly(List.of(10L), List.of(11L));
    assertThat(warnings(capped)).containsExactly(ProblemCode.TRUNCATED);
    assertThat(exported.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(streamed).containsExactly(10L, 11L, 12L, 13L);
    assertThat(misspelled.status()).isEqualTo(Answer.Status.REFUSED);
    assertThat(misspelled.problem().orElseThrow().message()).contains("amount");
    assertThat(nl2sql.check(COUNT).status()).isEqualTo(Answer.Status.GENERATED);
  }

  @Test
  void jsonKeepsEveryDigitAndIsoTimes() {
    shop.on(TestEngine.H2)
        .execute(
            "CREATE TABLE n(id BIGINT, v DECIMAL(22,2), d DOUBLE PRECISION, ts TIMESTAMP, t VARCHAR(9))",
            "INSERT INTO n VALUES (9007199254740995, 12345678901234567.10, 1e21, '2025-03-01 08:00:00', NULL)");

    String json = shop.open(shop.builder()).run("SELECT * FROM n").toJson();

    assertThat(json)
        .contains(
            "\"status\":\"answered\"",
            "\"rows\":[[9007199254740995,12345678901234567.10,1000000000000000000000,\"2025-03-01T08:00:00\",null]]",
            "\"problem\":null");
  }

  @Test
  void listenersSeeTheStagesInOrderAndCannotBreakAnAnswer() {
    List<Stage> stages = new ArrayList<>();
    Nl2Sql nl2sql =
        shop.open(
            shop.builder()
                .model(ScriptedModel.replying(CLEAR, COUNT, OK))
                .listener(
                    event -> {
                      throw new IllegalStateException("broken listener");
                    }));

    Answer answer =
        nl2sql.ask(
            Question.of("How many orders?")
                .withListener(
                    event -> {
                      if (event instanceof Event.StageStarted started) {
                        stages.add(started.stage());
                      }
                    }));

    assertThat(number(answer)).isEqualTo(4);
    assertThat(stages)
        .containsSubsequence(EnumSet.complementOf(EnumSet.of(Stage.LINKING, Stage.VOTE)));
  }

  @Test
  void aColumnCanBeComparedWithASubqueryOverACte() {
    String sql =
        "WITH top AS (SELECT MAX(amount) AS m FROM orders) SELECT id FROM orders WHERE amount = (SELECT m FROM top)";

    assertThat(number(shop.fast(ScriptedModel.replying(sql)).ask("Which order is largest?")))
        .isEqualTo(11);
  }
}
