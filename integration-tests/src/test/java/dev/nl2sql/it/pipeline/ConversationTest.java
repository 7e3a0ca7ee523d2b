package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.prompt;
import static dev.nl2sql.it.pipeline.Shop.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.Clarification;
import dev.nl2sql.Conversation;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.testing.ScriptedModel;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConversationTest {
  private static final String UNCLEAR =
      "{\"status\": \"unclear\", \"ask\": \"Best by what?\", \"options\": [\"Amount spent\", \"Number of orders\"]}";

  @RegisterExtension final Shop shop = new Shop();

  @Test
  void aClarificationIsAnsweredByNumberAfterATripThroughJson() {
    ScriptedModel model =
        ScriptedModel.replying(
            UNCLEAR,
            "{\"status\": \"clear\", \"question\": \"Who has the most orders?\", \"metrics\": [\"purchase count\"]}",
            COUNT,
            OK);
    Nl2Sql nl2sql = shop.open(shop.builder().model(model));

    Answer asked = nl2sql.ask("Who is the best customer?");
    Answer answered =
        nl2sql.ask(Question.of("2").after(Conversation.fromJson(asked.conversation().toJson())));

    assertThat(asked.status()).isEqualTo(Answer.Status.NEEDS_CLARIFICATION);
    assertThat(asked.clarification())
        .contains(Clarification.of("Best by what?", List.of("Amount spent", "Number of orders")));
    assertThat(prompt(model, 1))
        .contains("Who is the best customer?", "Best by what?", "Last message: Number of orders");
    assertThat(prompt(model, 2)).contains("Who has the most orders?");
    assertThat(answered.conversation().turns().get(1).standalone())
        .isEqualTo("Who has the most orders?");
    assertThat(Conversation.fromJson(answered.conversation().toJson()))
        .isEqualTo(answered.conversation());
  }

  @Test
  void theQuestionEchoedBackIsNoClarification() {
    Answer answer =
        shop.builder()
            .model(
                ScriptedModel.replying(
                    "{\"status\": \"unclear\", \"ask\": \"How many orders?\"}", COUNT, OK))
            .ask("how many orders");

    assertThat(number(answer)).isEqualTo(4);
    assertThat(warnings(answer)).containsExactly(ProblemCode.INTENT_UNKNOWN);
  }

  @Test
  void roundsOfClarificationAreBounded() {
    Nl2Sql nl2sql =
        shop.open(
            shop.builder().model(ScriptedModel.replying(UNCLEAR, UNCLEAR, UNCLEAR, COUNT, OK)));

    Answer answer = nl2sql.ask("Who is best?");
    answer = nl2sql.ask(Question.of("You know").after(answer.conversation()));
    assertThat(answer.status()).isEqualTo(Answer.Status.NEEDS_CLARIFICATION);
    answer = nl2sql.ask(Question.of("Just the best").after(answer.conversation()));

    assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(warnings(answer)).containsExactly(ProblemCode.ASSUMED);
  }

  @Test
  void aFastQuestionCanAskBackUnlessThatIsTurnedOff() {
    String ask = "{\"ask\": \"Which year?\", \"options\": [2024, 2025]}";

    assertThat(
            shop.fast(ScriptedModel.replying(ask))
                .ask("Orders in March?")
                .clarification()
                .orElseThrow()
                .options())
        .containsExactly("2024", "2025");
    assertThat(
            number(
                shop.fast(ScriptedModel.replying(ask, COUNT))
                    .maxClarifications(0)
                    .ask("Orders in March?")))
        .isEqualTo(4);
  }

  @Test
  void aFollowUpSeesEarlierSqlButTheSystemPromptDoesNot() {
    ScriptedModel model = ScriptedModel.replying("SELECT name FROM customers", COUNT);
    Nl2Sql nl2sql = shop.open(shop.fast(model));

    Answer first = nl2sql.ask("List the customers");
    nl2sql.ask(Question.of("And how many orders?").after(first.conversation()));

    assertThat(first.conversation().toJson()).doesNotContain("Ann");
    assertThat(model.requests().get(1).messages().get(0))
        .isEqualTo(model.requests().get(0).messages().get(0));
    assertThat(model.requests().get(1).messages().get(1).text())
        .contains("List the customers", "SELECT name FROM customers");
  }

  @Test
  void aConversationStaysBounded() {
    Conversation conversation = Conversation.empty();
    for (int i = 0; i < 30; i++) {
      conversation = conversation.plus(Conversation.Turn.of(i + " " + "x".repeat(9_000)));
    }
    ScriptedModel model = ScriptedModel.replying(COUNT);

    shop.open(shop.fast(model)).ask(Question.of("More").after(conversation));

    assertThat(conversation.turns()).hasSize(20);
    assertThat(prompt(model, 0)).contains("29 xxx").hasSizeLessThan(10_000);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "null",
        "{",
        "{\"version\": 1}",
        "{\"version\": 1, \"turns\": [{\"question\": 4}]}"
      })
  void whatIsNoConversationIsRefused(String json) {
    assertThatThrownBy(() -> Conversation.fromJson(json))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("Not a conversation");
  }

  @Test
  void aConversationOfANewerReleaseIsRefused() {
    assertThatThrownBy(() -> Conversation.fromJson("{\"version\": 2, \"turns\": []}"))
        .hasMessageContaining("newer release");
  }
}
