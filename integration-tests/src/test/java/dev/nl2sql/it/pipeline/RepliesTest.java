package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.prompt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.testing.ScriptedModel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepliesTest {
  @RegisterExtension final Shop shop = new Shop();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT COUNT(*) FROM orders",
        "select count(*) from orders;",
        "{\"sql\": \"SELECT COUNT(*) FROM orders\"}",
        "{\"sql\": \"SELECT COUNT(*)\nFROM orders\", \"explanation\": \"Counts.\",}",
        "Here it is:\n```json\n{\"sql\": \"SELECT COUNT(*) FROM \\\"orders\\\"\"}\n```",
        "{\"sql\": \"```sql\\nSELECT COUNT(*) FROM orders\\n```\"}",
        "{\"thought\": \"SELECT 1 will not do\", \"sql\": \"SELECT COUNT(*) FROM orders\"}",
        "```sql\nSELECT COUNT(*) FROM orders\n```",
        "```SQL\r\nSELECT COUNT(*) FROM orders;\r\n```",
        "```sqlite SELECT COUNT(*) FROM orders```",
        "```\nSELECT COUNT(*) FROM orders\n```\nThe result:\n```\n4\n```",
        "```sql\nSELECT COUNT(*) FROM orders",
        "SELECT COUNT(*) FROM orders\n```",
        "First try:\n```sql\nSELECT 1\n```\nNo, rather:\n```sql\nSELECT COUNT(*) FROM orders\n```",
        "Select the orders and count them:\n```sql\nSELECT COUNT(*) FROM orders\n```",
        "Select all orders, like so:\nSELECT COUNT(*) FROM orders",
        "<think>SELECT * FROM customers; no, wrong table</think>SELECT COUNT(*) FROM orders",
        "<think>\n```sql\nSELECT 1\n```\nIt's wrong.</think>\n```sql\nSELECT COUNT(*) FROM orders\n```",
        "SELECT 1 won't do.</think>\nSELECT COUNT(*) FROM orders",
        "With this schema the query is: SELECT COUNT(*) FROM orders; It's a simple count.",
        "Use `SELECT COUNT(*) FROM orders` for that.",
        "查询如下：SELECT COUNT(*) FROM orders\n\n该查询统计订单数。",
        "SELECT COUNT(*) FROM orders\n\nThis counts the orders.",
        "<sql>SELECT COUNT(*) FROM orders</sql>",
        "Two steps: select the orders, and count them.\nSELECT COUNT(*) FROM orders",
        "SELECT COUNT(*) FROM orders WHERE id IN (SELECT id FROM (SELECT id, 1 AS 说明 FROM orders) GROUP BY id,\n说明)",
        "{\"sql\": \"SELECT COUNT(customer\\_id) FROM orders WHERE length('\\d') = 2\"}",
        "-- All of them; it's simple\nSELECT COUNT(*) -- gross\n\n\nFROM orders",
        "/* count */ WITH a AS (SELECT id FROM orders), b AS (SELECT COUNT(*) n FROM a) SELECT n FROM b",
        "SELECT COUNT(*) FROM orders WHERE status <> 'ax;7';",
        "SELECT COUNT(*) FROM orders WHERE status <> '</think>'",
        "```sql\nSELECT COUNT(*) FROM orders WHERE status <> '```'\n```",
        "SELECT COUNT(*) FROM orders WHERE status <> '{\"sql\": \"SELECT 1\"}'"
      })
  void theQueryIsFoundInEveryFormOfReply(String reply) {
    assertThat(number(shop.fast(ScriptedModel.replying(reply)).ask("How many orders?")))
        .isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "I cannot help with that.",
        "<think>SELECT COUNT(*) FROM orders",
        "<think>SELECT 1</think>",
        "{\"sql\": null}"
      })
  void aReplyWithoutAQueryRunsNothing(String reply) {
    Answer answer = shop.fast(request -> ModelReply.of(reply)).ask("How many orders?");

    assertThat(code(answer)).isEqualTo(ProblemCode.NO_SQL);
    assertThat(answer.attempts()).hasSize(3);
  }

  @Test
  void aCutOffReplyIsNotRunThoughItParses() {
    ScriptedModel model =
        ScriptedModel.replying()
            .thenReply(
                ModelReply.of("```sql\n" + COUNT).withFinishReason(ModelReply.FinishReason.LENGTH))
            .thenReply(COUNT + " WHERE status = 'paid'");

    assertThat(number(shop.fast(model).ask("How many paid orders?"))).isEqualTo(2);
    assertThat(prompt(model, 1)).contains("cut off");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE FROM orders",
        "SELECT 1; DELETE FROM orders",
        "```sql\nDROP TABLE orders\n```",
        "{\"sql\": \"UPDATE orders SET amount = 0\"}"
      })
  void aWriteIsRefused(String reply) {
    Nl2Sql nl2sql = shop.open(shop.fast(request -> ModelReply.of(reply)));

    assertThat(nl2sql.ask("Tidy up").status()).isEqualTo(Answer.Status.REFUSED);
    assertThat(number(nl2sql.run("SELECT SUM(amount) FROM orders"))).isEqualTo(335);
  }

  @Test
  void longThinkingDoesNotCountAgainstTheLengthOfAReply() {
    String reply = "<think>" + "Hmm. ".repeat(50_000) + "</think>" + COUNT;

    assertThat(number(shop.fast(ScriptedModel.replying(reply)).ask("How many?"))).isEqualTo(4);
  }

  /** These once took minutes each; the limit only keeps a relapse from hanging the build. */
  @ParameterizedTest
  @ValueSource(strings = {"\n", "(\n", "= '</think>", "<sql>", "```a", "\n~~~a", ":", "{\"a\":"})
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aModelThatLoopsDoesNotHoldUpTheQuestion(String piece) {
    String loop = piece.repeat(190_000 / piece.length());
    ScriptedModel model =
        ScriptedModel.replying("So " + loop + "z", "SELECT x" + loop + "z", COUNT);

    assertThat(number(shop.fast(model).ask("How many orders?"))).isEqualTo(4);
  }
}
