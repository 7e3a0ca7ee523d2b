package dev.nl2sql.assistant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.testing.ScriptedModel;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KnowledgeAnswersTest extends TeaShopTest {
  private static final String POLICY = "What is the refund policy?";
  private static final String QUOTE = "Unopened tea can be returned within 30 days.";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          What does AOV mean?                          | metric average_order_value | revenue / order_count
          Please, how is turnover calculated           | metric revenue             | Before refunds.
          客单价是怎么算的？                            | metric average_order_value | 不能直接相加
          什么是销售额                                  | metric revenue             | 可按
          What’s “churned”?                            | term churned               | no order for 90 days
          What is a churned customer?                  | term churned               | no order for 90 days
          流失是什么意思                                | term churned               | 90 days
          What's the difference between AOV and profit | metric profit              | revenue / order_count
          Does revenue include refunds?                | metric revenue             | Before refunds.
          What does the orders table hold?             | table orders               | A row is one order.
          订单表有哪些字段？                            | table orders               | X（cancelled）
          What does orders.amount mean?                | column orders.amount       | with tax
          What does status X mean?                     | column orders.status       | X (cancelled)
          Which table has the weight?                  | column parcels.weight      | INT
          Which tables are there?                      | catalog The database's catalog | orders: Every order placed.
          数据库里有哪些表                              | catalog 数据库目录          | orders（订单）
          What metrics do we have?                     | dataset sales              | order_count
          What is the refund policy?                   | document Refund policy     | within 30 days
          偏远地区的配送规定是什么                       | document 配送规定           | 七个工作日
          What does COALESCE do?                       | sql COALESCE               | not NULL
          What does SUM(a) / NULLIF(b, 0) do?          | sql NULLIF                 | the total of a ÷ [b, or NULL if that is 0]
          Explain: select id from orders where amount > 5 | column orders.amount    | where amount is more than 5
          解释一下 SELECT region, revenue FROM sales GROUP BY region | metric revenue | 按 region 分组
          CASE WHEN a IS NULL THEN 0 ELSE a END 是什么意思 | query 这段 SQL           | 若 a 为空 则取 0
          """)
  void answersWithItsSourceAndNoModel(String message, String source, String words) {
    Reply reply = as(BOSS).reply(message);

    assertThat(reply.route()).isEqualTo(Route.KNOWLEDGE);
    assertThat(reply.text()).contains(words);
    assertThat(reply.sources())
        .extracting(Source::toString)
        .anyMatch(
            each ->
                each.startsWith(source.split(" ", 2)[0]) && each.endsWith(source.split(" ", 2)[1]));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "What is the revenue?",
        "What is revenue by region?",
        "销售额是多少",
        "What is SUM(amount) for the east?",
        "What do customers select from the menu?",
        "Summarize revenue by region"
      })
  void leavesQuestionsForFiguresAlone(String message) {
    assertThat(as(BOSS).reply(message).route()).isNotEqualTo(Route.KNOWLEDGE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          What does the %s table hold?  | staff         | stuff
          What does %s mean?            | payroll       | paybill
          How is %s calculated?         | profit        | uplift
          What does %s mean?            | orders.outlay | orders.inlay
          What is %s?                   | profit        | uplift
          Which table has %s?           | salary        | celery
          %s是什么意思                   | 利润          | 红利
          Explain SELECT id FROM %s     | staff         | stuff
          """)
  void aHiddenNameIsLikeOneThatDoesNotExist(String form, String hidden, String absent) {
    Reply ofHidden = as(CLERK).reply(form.formatted(hidden));
    Reply ofAbsent = as(CLERK).reply(form.formatted(absent));

    assertThat(seen(ofHidden).replace(hidden, absent)).isEqualTo(seen(ofAbsent));
    assertThat(as(BOSS).reply(form.formatted(hidden)).status()).isEqualTo(Reply.Status.ANSWERED);
  }

  private static String seen(Reply reply) {
    return List.of(
            reply.route(), reply.status(), reply.text(), reply.sources(), reply.suggestions())
        .toString();
  }

  @Test
  void listsOnlyWhatTheUserSees() {
    for (String message :
        List.of("List the tables", "List the metrics", "Show the glossary", "Describe orders")) {
      assertThat(as(CLERK).reply(message).text())
          .contains("order")
          .doesNotContain("staff", "profit", "payroll", "outlay");
    }
  }

  @Test
  void saysThatItDoesNotKnow() {
    for (String message : List.of("What does EBITDA mean?", "Explain `DELETE FROM orders`")) {
      Reply reply = as(BOSS).reply(message);

      assertThat(reply.text()).startsWith("I don't know");
      assertThat(reply.status()).isEqualTo(Reply.Status.REFUSED);
      assertThat(reply.sources()).isEmpty();
    }
    assertThat(as(BOSS).reply("复购率是什么意思").text()).startsWith("我不知道");
  }

  @ParameterizedTest
  @ValueSource(strings = {"请", "this ", "case when ", "f(", "%s"})
  void aLongRunOfOneThingBreaksNothing(String piece) {
    Reply reply = as(BOSS).reply("Explain " + piece.repeat(3_900 / piece.length()) + " x(1)");

    assertThat(reply.problem().map(Problem::code))
        .isNotEqualTo(Optional.of(ProblemCode.EXTENSION_FAILED));
  }

  @Test
  void aSummaryRunsTheQueryAgainAsWhoeverAsks() {
    Dialogue dialogue = as(BOSS).reply("Revenue by region").dialogue();

    assertThat(as(BOSS).reply("Summarize the result", dialogue).text())
        .contains("2 rows", "highest is 70 (west)", "lowest 30 (east)", "add up to 100", "70.0%");
    assertThat(as(CLERK).reply("总结一下", dialogue).text())
        .contains("30")
        .doesNotContain("west", "70");
    assertThat(as(PORTER).reply("Summarize the result", dialogue).status())
        .isNotEqualTo(Reply.Status.ANSWERED);
  }

  @Test
  void aSummaryFollowsTimeAndAddsUpNoRatio() {
    Dialogue dialogue = as(BOSS).reply("Monthly average order value").dialogue();

    assertThat(as(BOSS).reply("Sum up", dialogue).text())
        .contains("from 10 (2025-01-01) to 70 (2025-03-01), by +600.0%")
        .doesNotContain("add up");
  }

  @Test
  void looksBackOnTheConversation() {
    Assistant boss = as(BOSS);
    assertThat(boss.reply("Summarize our conversation").text()).contains("nothing to sum up");
    Dialogue dialogue = boss.reply("Revenue by region").dialogue();
    dialogue = boss.reply("Define churned", dialogue).dialogue();

    assertThat(boss.reply("What have we discussed so far?", dialogue).text())
        .containsSubsequence(
            "1. “Revenue by region”", "for each region", "2. “Define churned”", "90 days");
    assertThat(boss.reply("解释一下刚才的SQL", dialogue).text()).contains("按 region 分组", "FROM sales");
  }

  @Test
  void aModelsAnswerStandsOnlyIfItsCitationHolds() {
    ScriptedModel model =
        ScriptedModel.replying(cites(QUOTE, "Unopened tea is taken back for 30 days."));
    Assistant assistant = Assistant.builder(open(builder -> builder.model(model))).build();

    Reply grounded = assistant.reply(POLICY);
    assertThat(grounded.text()).isEqualTo("Unopened tea is taken back for 30 days.");
    assertThat(grounded.sources()).extracting(Source::excerpt).containsExactly(QUOTE);
    assertThat(model.requests().get(0).messages().get(0).text()).doesNotContain("Unopened");

    for (String ungrounded :
        List.of(
            cites("Any tea can be returned at any time.", "Any tea can be returned."),
            cites(QUOTE, "Unopened tea can be returned within 60 days."),
            cites(QUOTE, "Managers hand out vouchers freely."),
            cites("tea", "Tea can be returned."),
            "{\"answer\": \"Tea can be returned.\"}",
            "Sure!")) {
      model.thenReply(ungrounded);
      Reply reply = assistant.reply(POLICY);
      assertThat(reply.text()).as(ungrounded).startsWith("This is the nearest").contains(QUOTE);
      assertThat(reply.warnings())
          .extracting(Problem::code)
          .containsExactly(ProblemCode.NOT_VERIFIED);
    }

    model.thenReply("{\"quotes\": [], \"answer\": \"\"}");
    assertThat(assistant.reply(POLICY).text()).startsWith("I don't know");
    model.thenFail(new ModelException(ModelException.Kind.UNAVAILABLE, "down"));
    assertThat(assistant.reply(POLICY).text()).contains(QUOTE);

    int calls = model.requests().size();
    assertThat(assistant.reply("What does AOV mean?").text()).contains("revenue / order_count");
    assertThat(model.requests()).hasSize(calls);
  }

  private static String cites(String quote, String answer) {
    return "{\"quotes\": [\"%s\"], \"answer\": \"%s\"}".formatted(quote, answer);
  }
}
