package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.User;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.TableRule;
import dev.nl2sql.testing.ScriptedModel;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExplanationTest {
  private static final String TOP =
      "SELECT c.name, SUM(o.amount) AS spent FROM customers c JOIN orders o ON o.customer_id = c.id"
          + " WHERE o.placed >= '2025-02-01' GROUP BY 1 ORDER BY 2 DESC LIMIT 2";

  @RegisterExtension final Shop shop = new Shop();

  @Test
  void theQueryIsPutIntoWordsInTheAskersLanguage() {
    assertThat(ask("Who spent most?", TOP).reasons().description())
        .isEqualTo(
            "Shows customers.name and the total of orders.amount (as spent) from customers joined with orders,"
                + " where orders.placed is on or after '2025-02-01', for each customers.name,"
                + " sorted by the total of orders.amount (highest first), the first 2 only.");
    assertThat(ask("谁花的钱最多？", TOP).explain())
        .contains("orders.placed 不早于 '2025-02-01'", "只取前 2 条", "注意：只查询了前 2 行", "未复核")
        .doesNotContain("Shows", "Note", "Table");
  }

  @Test
  void whyATableWasRetrievedIsSaidInTheAskersLanguage() {
    assertThat(ask("有多少订单？", COUNT).explain()).contains("表 orders：所有表都在候选之列");

    shop.addFillerTables(300);

    assertThat(ask("一共有多少 orders？", COUNT).explain()).contains("表 orders：“orders”匹配表名");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "SELECT id FROM orders WHERE status = 'paid' AND (amount < 5 OR amount > 9) | status is 'paid' and (amount is less than 5 or amount is more than 9)",
        "SELECT COUNT(1) FROM orders | the number of rows",
        "SELECT amount - (id - 1) FROM orders | amount - (id - 1)",
        "SELECT id FROM orders WHERE status LIKE '%s%d' | status is like '%s%d'",
        "SELECT name FROM customers WHERE id NOT IN (SELECT id FROM orders) | id is not among [id from orders]",
        "SELECT name FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.amount > 9 | any matching orders (matching where",
        "WITH big AS (SELECT id FROM orders WHERE amount BETWEEN 1 AND 9) SELECT COUNT(*) FROM big | with big standing for [id from orders, where amount is from 1 to 9]",
        "SELECT region FROM orders EXCEPT SELECT region FROM customers | [region from orders] apart from [region from customers]",
        "SELECT COUNT(DISTINCT region), -MAX(id) FROM orders | the number of different region values",
        "SELECT CASE status WHEN 'paid' THEN 1 ELSE 0 END FROM orders | [1 if status is 'paid', or else 0]",
        "SELECT COALESCE(amount, 0) FROM orders | [amount, or 0 if that is missing]",
        "SELECT SUM(amount) OVER (PARTITION BY region ORDER BY id) FROM orders | the running total of amount, within each region, by id (lowest first)",
        "SELECT SUM(amount) OVER (ORDER BY id ROWS 2 PRECEDING) FROM orders | SUM(amount) OVER (ORDER BY id ROWS 2 PRECEDING)",
        "SELECT substr(name, 1, 2) FROM customers | substr(name, 1, 2)"
      })
  void everyClauseIsAccountedFor(String sql, String words) {
    assertThat(ask("Tell me.", sql).reasons().description()).contains(words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT status, COUNT(DISTINCT customer_id) AS buyers FROM orders GROUP BY 1 | buyers counts different values",
        "SELECT status, ROUND(AVG(amount), 1) AS mean FROM orders GROUP BY 1 | mean is an average or a ratio",
        "WITH s AS (SELECT status, 1.0 * SUM(amount) / COUNT(*) AS r FROM orders GROUP BY 1) SELECT status, r AS rate FROM s | rate is an average or a ratio",
        "SELECT id, SUM(amount) OVER (ORDER BY id) AS so_far FROM orders | so_far already totals",
        "SELECT DISTINCT status FROM orders | Repeated rows were merged",
        "SELECT status FROM orders | do not merge them"
      })
  void figuresThatCannotBeSummedOrMergedAreNamed(String sql, String caveat) {
    assertThat(ask("Tell me.", sql).reasons().caveats())
        .singleElement()
        .asString()
        .contains(caveat);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT status, SUM(amount) / 100.0, COUNT(*) FROM orders GROUP BY 1",
        "SELECT AVG(amount) FROM orders",
        "SELECT id FROM orders LIMIT 50"
      })
  void plainFiguresNeedNoCaveat(String sql) {
    assertThat(ask("Tell me.", sql).reasons().caveats()).isEmpty();
  }

  @Test
  void theVerdictAndWarningsArePartOfTheExplanation() {
    String doubt = "{\"verdict\": \"wrong\", \"reason\": \"Open orders were counted.\"}";

    assertThat(
            shop.builder()
                .model(ScriptedModel.replying(CLEAR, COUNT, OK))
                .ask("Tell me.")
                .explain())
        .contains("the number of rows from orders", "Table orders: ", "answers the question");
    assertThat(
            shop.builder()
                .model(ScriptedModel.replying(CLEAR, COUNT, doubt, COUNT))
                .ask("Tell me.")
                .explain())
        .contains("Note: Open orders were counted.", "A review doubted");
  }

  @Test
  void whatIsDescribedIsWhatRanWithoutThePermissions() {
    Permissions east =
        Permissions.builder()
            .role("r", List.of(TableRule.allow("orders").withFilter("region = 'east'")))
            .build();
    Nl2SqlBuilder builder =
        shop.fast(ScriptedModel.replying(COUNT))
            .policy(user -> east)
            .rewriter(request -> Candidate.of(request.sql() + " WHERE status = 'paid'"));

    Answer answer = shop.open(builder).forUser(User.named("ana")).ask("Tell me.");

    assertThat(answer.explain()).contains("status is 'paid'").doesNotContain("east");
  }

  private Answer ask(String question, String sql) {
    return shop.fast(ScriptedModel.replying(sql, sql, sql)).ask(question);
  }

  @Test
  void aReviewOfRulesIsClaimedOnlyIfThereWereRules() {
    Nl2SqlBuilder builder =
        shop.builder()
            .effort(Effort.THOROUGH)
            .model(request -> ModelReply.of(request.purpose().equals("generation") ? COUNT : OK));

    assertThat(builder.ask("Tell me.").reasons().checks())
        .contains("verdict")
        .doesNotContain("business rules");
    assertThat(builder.sqlRule("Count each order once.").ask("Tell me.").reasons().checks())
        .contains("business rules");
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void sortingNestedQueriesByPositionDoesNotMultiplyTheirDescription() {
    String sql = "SELECT 1";
    for (int i = 0; i < 15; i++) {
      sql = "SELECT (" + sql + ") ORDER BY 1, 1, 1";
    }

    assertThat(shop.open(shop.builder()).check(sql).reasons().description())
        .startsWith("Shows [")
        .hasSizeLessThanOrEqualTo(1_500);
  }
}
