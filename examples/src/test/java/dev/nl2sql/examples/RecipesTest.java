package dev.nl2sql.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.User;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecipesTest {
  private static final String COUNT = "SELECT count(*) FROM orders";

  private String url;

  @BeforeEach
  void createDatabase(@TempDir Path folder) throws SQLException {
    url = ExampleDatabase.createIn(folder);
  }

  @Test
  void aPrivateModelKeepsNamesFromTheHostedOne() {
    ScriptedModel hosted = ScriptedModel.replying(COUNT);

    Answer answer =
        Nl2Sql.builder()
            .jdbcUrl(url)
            .model(hosted)
            .effort(Effort.FAST)
            .sensitiveValueFinder(
                new PrivateModelFinder(request -> ModelReply.of("- Ines Okafor\nNONE")))
            .ask("How many orders did Ines Okafor place?");

    assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(hosted.requests().get(0).messages().get(1).text())
        .contains("How many orders did PiiValue")
        .doesNotContain("Okafor");
  }

  @Test
  void theFirstQuestionFindsItsModelInTheEnvironment() throws Exception {
    try (MockWebServer server = new MockWebServer()) {
      server.start(InetAddress.getLoopbackAddress(), 0);
      for (String reply :
          List.of("{\\\"status\\\": \\\"clear\\\"}", COUNT, "{\\\"verdict\\\": \\\"ok\\\"}")) {
        server.enqueue(
            new MockResponse.Builder()
                .body(
                    "{\"choices\": [{\"finish_reason\": \"stop\", \"message\": {\"content\": \""
                        + reply
                        + "\"}}]}")
                .build());
      }
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      ProcessBuilder command =
          new ProcessBuilder(
              java,
              "-XX:TieredStopAtLevel=1",
              "-XX:+UseSerialGC",
              "-cp",
              System.getProperty("java.class.path"),
              FirstQuestion.class.getName(),
              url,
              "How many orders?");
      command
          .environment()
          .keySet()
          .removeIf(name -> name.matches("(NL2SQL|OPENAI|AZURE_OPENAI|ANTHROPIC)_.*"));
      command
          .environment()
          .putAll(Map.of("NL2SQL_MODEL", "any", "OPENAI_BASE_URL", server.url("/v1").toString()));

      Process program = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();

      assertThat(program.inputReader().lines()).containsExactly(COUNT, "[3]");
      assertThat(program.waitFor()).isZero();
    }
  }

  @Test
  void aChatAsksBackAndThenTakesAFollowUp() {
    ScriptedModel model =
        ScriptedModel.replying(
            "{\"ask\": \"Sales as what?\", \"options\": [\"Amount\", \"Number of orders\"]}",
            "SELECT sum(amount) FROM orders",
            "SELECT sum(amount) FROM orders WHERE amount >= 100");
    try (Nl2Sql nl2sql = builder(model).build()) {
      StatelessChat chat = new StatelessChat(nl2sql);
      User ana = User.named("ana");

      StatelessChat.Reply asked = chat.reply(ana, "How are sales?", "");
      StatelessChat.Reply answered = chat.reply(ana, asked.options().get(0), asked.state());
      StatelessChat.Reply narrowed = chat.reply(ana, "Only from 100 up", answered.state());

      assertThat(List.of(asked.text(), answered.text(), narrowed.text()))
          .containsExactly("Sales as what?", "[[330]]", "[[300]]");
      assertThat(model.requests().get(2).messages().get(1).text())
          .contains("How are sales?", "SELECT sum(amount) FROM orders");
    }
  }

  @Test
  void aChatSaysThatRowsWereCutOff() {
    try (Nl2Sql nl2sql =
        builder(ScriptedModel.replying("SELECT amount FROM orders"))
            .limits(Limits.defaults().withMaxRows(1))
            .build()) {
      assertThat(new StatelessChat(nl2sql).reply(User.named("ana"), "All amounts", "").warnings())
          .singleElement()
          .asString()
          .contains("first");
    }
  }

  @Test
  void sqlRunsOnlyWhenApprovedAndAnEditIsGuarded() {
    try (Nl2Sql nl2sql = builder(request -> ModelReply.of(COUNT)).build()) {
      Optional<Answer> approved =
          ApproveBeforeRunning.ask(nl2sql, "How many orders?", Optional::of);
      Optional<Answer> declined =
          ApproveBeforeRunning.ask(nl2sql, "How many orders?", sql -> Optional.empty());
      Optional<Answer> edited =
          ApproveBeforeRunning.ask(
              nl2sql, "How many orders?", sql -> Optional.of("DELETE FROM orders"));

      assertThat(approved.orElseThrow().result().orElseThrow().scalar()).isEqualTo(3L);
      assertThat(declined).isEmpty();
      assertThat(edited.orElseThrow().status()).isEqualTo(Answer.Status.REFUSED);
    }
  }

  @Test
  void anInHouseModelAnswersOrFailsWithACode() {
    Answer answered =
        builder(new InHouseModel(prompt -> prompt.contains("CREATE TABLE orders") ? COUNT : ""))
            .ask("How many orders?");
    Answer failed =
        builder(
                new InHouseModel(
                    prompt -> {
                      throw new IOException("refused");
                    }))
            .ask("How many orders?");

    assertThat(answered.result().orElseThrow().scalar()).isEqualTo(3L);
    assertThat(failed.problem().orElseThrow().code()).isEqualTo(ProblemCode.MODEL_UNAVAILABLE);
  }

  @Test
  void aValidatorIsFoundByServiceLoader() {
    Answer answer =
        builder(ScriptedModel.replying("SELECT * FROM orders")).ask("Everything on orders");

    assertThat(answer.problem().orElseThrow().message())
        .isEqualTo("Card numbers cannot be queried.");
  }

  @Test
  void aValidatorGivenToTheBuilderGetsItsRepair() {
    ScriptedModel model =
        ScriptedModel.replying(
            "SELECT count(*) FROM events",
            "SELECT count(*) FROM events WHERE happened_on >= '2025-02-01'");

    Answer answer =
        builder(model).validator(new RequireDateFilter("events")).ask("How many events lately?");

    assertThat(answer.result().orElseThrow().scalar()).isEqualTo(1L);
    assertThat(model.requests().get(1).messages().get(3).text()).contains("happened_on");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      GENERATED | SELECT 1 FROM events WHERE happened_on BETWEEN '2025-01-01' AND '2025-01-31'
      GENERATED | SELECT 1 FROM orders o JOIN events e ON e.id = o.id AND '2025-01-01' < e.happened_on
      GENERATED | SELECT amount FROM orders
      REFUSED   | SELECT happened_on FROM events
      REFUSED   | SELECT 1 FROM events WHERE happened_on > '2025-01-01' OR kind = 'click'
      REFUSED   | SELECT 1 FROM events WHERE happened_on IS NOT NULL
      REFUSED   | SELECT 1 FROM events WHERE happened_on = happened_on
      REFUSED   | SELECT 1 FROM events WHERE happened_on < '2999-01-01'
      REFUSED   | SELECT 1 FROM events a, events b WHERE a.happened_on > '2025-01-01'
      REFUSED   | SELECT 1 FROM events e LEFT JOIN orders o ON e.happened_on > '2025-01-01'
      REFUSED   | SELECT 1 FROM orders WHERE id IN (SELECT id FROM events)
      """)
  void everyReadOfTheTableNeedsItsOwnDateFilter(Answer.Status expected, String sql) {
    try (Nl2Sql nl2sql =
        builder(ScriptedModel.replying()).validator(new RequireDateFilter("events")).build()) {
      assertThat(nl2sql.check(sql).status()).isEqualTo(expected);
    }
  }

  private Nl2SqlBuilder builder(LanguageModel model) {
    return Nl2Sql.builder().jdbcUrl(url).model(model).effort(Effort.FAST);
  }
}
