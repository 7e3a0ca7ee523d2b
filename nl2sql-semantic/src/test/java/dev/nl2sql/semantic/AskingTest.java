package dev.nl2sql.semantic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryType;
import dev.nl2sql.Question;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.testing.ScriptedModel;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The model is scripted, so these test the way from its SQL to the answer, and not its accuracy.
 */
class AskingTest extends ShopTest {
  private static final String BY_TIER = "SELECT tier, units FROM sales GROUP BY tier";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT units / 8 FROM sales WHERE region = 'east'",
        "SELECT EXTRACT(YEAR FROM MIN(DATE '2025-01-01' + INTERVAL '1' DAY)) / 2 FROM orders"
      })
  void portableSqlIsTranslatedOnceWhetherOrNotItIsOnADataset(String sql) {
    Answer answer =
        shop(builder -> builder.portableSql(true).model(ScriptedModel.replying(sql)))
            .ask("How are we doing?");

    assertThat(answer.draftSql()).hasValue(sql);
    assertThat(rows(answer))
        .isEqualTo(sql.contains("sales") ? rows(shop().run(sql)) : "[[1012.5]]");
  }

  @Test
  void theAnswerHasBothFormsAndEitherRunsAgain() {
    ScriptedModel model = ScriptedModel.replying(BY_TIER);
    Nl2Sql nl2sql = shop(builder -> builder.model(model));

    Answer answer = nl2sql.ask("Units by tier");

    assertThat(answer.draftSql()).hasValue(BY_TIER);
    assertThat(answer.sql().orElseThrow())
        .contains("SUM(order_lines.quantity)")
        .doesNotContain("sales");
    assertThat(answer.toJson())
        .contains(
            "\"draftSql\":\"" + BY_TIER, "\"queryType\":\"metric\"", "\"code\":\"corrected\"");
    assertThat(rows(nl2sql.run(answer.sql().orElseThrow()))).isEqualTo(rows(answer));
    assertThat(rows(nl2sql.run(BY_TIER))).isEqualTo(rows(answer));
    assertThat(prompt(model, 0))
        .contains(
            "Dataset sales (销售)",
            "- revenue (turnover, 销售额): Before refunds; not by reason",
            "refund_count: only by category, region",
            "'east' = 华东 / eastern",
            "Default filter: status <> 'cancelled'");
  }

  @Test
  void aFollowUpBuildsOnTheSemanticSql() {
    ScriptedModel model = ScriptedModel.replying(BY_TIER, "SELECT units FROM sales");
    Nl2Sql nl2sql = shop(builder -> builder.model(model));

    nl2sql.ask(Question.of("And in all?").after(nl2sql.ask("Units by tier").conversation()));

    assertThat(prompt(model, 1)).contains(BY_TIER).doesNotContain("SUM(order_lines");
  }

  @Test
  void aMeaninglessDimensionGoesToRepairWithThoseThatHaveMeaning() {
    ScriptedModel model =
        ScriptedModel.replying(
            "SELECT tier, refund_count FROM sales GROUP BY tier",
            "SELECT region, refund_count FROM sales GROUP BY region");

    Answer answer = shop(builder -> builder.model(model)).ask("Refunds by kind of customer");

    assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(prompt(model, 1))
        .contains(
            "'refund_count' has no meaning by 'tier'. It can be grouped by: category, region.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT category, shipping FROM sales GROUP BY 1 | 'shipping' has no meaning by 'category'
          SELECT reason, net_revenue FROM sales GROUP BY 1 | 'net_revenue' has no meaning by 'reason'
          SELECT category, SUM(postage) FROM sales GROUP BY 1 | 'SUM(postage)' has no meaning by 'category'
          SELECT SUM(CASE WHEN category = 'tea' THEN postage END) FROM sales | would count some rows twice
          SELECT refunded FROM sales WHERE category = 'tea' | 'refunded' cannot be filtered by 'category'
          SELECT MEASURE(refunded) FILTER (WHERE category = 'tea') FROM sales | cannot be filtered by 'category'
          SELECT reason, category FROM sales | No row has one value each of reason, category
          SELECT reason FROM sales WHERE category = 'tea' | reason cannot be filtered by category
          SELECT revenu FROM sales | Did you mean 'revenue'?
          SELECT orders.status FROM sales | names only its fields
          SELECT region FROM sales WHERE revenue > 5 | Compare it in HAVING
          SELECT AVG(revenue) FROM sales | select it in a CTE first
          SELECT SUM(average_order_value) FROM sales | already aggregated
          SELECT COUNT(*) FROM sales | unclear whose rows to count
          SELECT * FROM sales | Name the fields
          SELECT revenue FROM sales GROUP BY 1 | names a metric
          SELECT revenue FROM sales ORDER BY 2 | has no column 2
          SELECT order_date, units FROM sales GROUP BY DATE_TRUNC('month', order_date) | 'order_date' must be in GROUP BY
          SELECT signup_date, units FROM sales GROUP BY 1 | only by month, quarter, year
          SELECT EXTRACT(HOUR FROM order_date), units FROM sales GROUP BY 1 | is a date, and has no hour
          SELECT tier, units FROM sales GROUP BY ROLLUP (tier) | UNION ALL
          SELECT units FROM sales JOIN orders ON 1 = 1 | must stand alone
          WITH orders AS (SELECT 1 AS id) SELECT units FROM sales | give it another name
          SELECT revenue FROM sales WHERE EXISTS (SELECT 1 FROM products WHERE price < revenue) | A subquery cannot name the fields
          SELECT `units` FROM sales | ANSI SQL
          SELECT strftime('%Y', order_date) AS y, units FROM sales GROUP BY 1 | STRFTIME
          SELECT units FROM sales WHERE order_date > DATE '2025-02-30' | is no date
          """)
  void whatCannotBeCompiledSaysHowToMendIt(String sql, String advice) {
    Answer answer = shop().run(sql);

    assertThat(answer.result()).isEmpty();
    assertThat(detail(answer)).containsIgnoringCase(advice);
  }

  @Test
  void compiledSqlPassesTheGuardAndValidatorsLikeAnyOther() {
    Nl2Sql nl2sql = shop();

    assertThat(nl2sql.run("DELETE FROM sales").problem().map(Problem::code))
        .hasValue(ProblemCode.NOT_READ_ONLY);
    assertThat(
            nl2sql.run("SELECT units FROM sales; DROP TABLE orders").problem().map(Problem::code))
        .hasValue(ProblemCode.MULTIPLE_STATEMENTS);
    assertThat(nl2sql.run("SELECT load_extension(region) FROM sales").status())
        .isEqualTo(Answer.Status.REFUSED);
    assertThat(nl2sql.run("SELECT units" + " + 1 - 1".repeat(10_000) + " FROM sales").status())
        .isEqualTo(Answer.Status.REFUSED);
    assertThat(
            rows(
                nl2sql.run(
                    "SELECT order_count AS \"a\"\"; --\" FROM sales WHERE region = 'x'' OR ''1'' = ''1'")))
        .isEqualTo("[[0]]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT  count(*) FROM orders -- from sales",
        "SELECT strftime('%Y', `ordered_at`) FROM [orders]",
        "WITH sales AS (SELECT 1 AS revenue) SELECT revenue FROM sales",
        "WITH sales AS (SELECT 1 AS revenue) SELECT `revenue` FROM sales"
      })
  void sqlOutsideEveryDatasetStaysAsItIs(String sql) {
    Answer answer =
        shop(builder -> builder.model(ScriptedModel.replying(sql))).ask("Something else");

    assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(answer.sql()).hasValue(sql);
    assertThat(answer.draftSql()).isEmpty();
    assertThat(answer.warnings()).isEmpty();
  }

  @Test
  void aQuestionCanBeLimitedToDatasets() {
    ScriptedModel model =
        ScriptedModel.replying(
            "SELECT units FROM sales", "SELECT COUNT(*) FROM customers", "SELECT taken FROM cash");
    Nl2Sql nl2sql = shop(builder -> builder.model(model));

    Answer answer = nl2sql.ask(Question.of("How much?").withDatasets(List.of("Cash")));

    assertThat(answer.draftSql()).hasValue("SELECT taken FROM cash");
    assertThat(prompt(model, 0)).contains("Dataset cash").doesNotContain("Dataset sales");
    assertThat(prompt(model, 2)).contains("'sales' is outside them", "'customers' is outside them");
    assertThat(detail(nl2sql.ask(Question.of("How much?").withDatasets(List.of("stock")))))
        .contains("no dataset 'stock'");
  }

  @Test
  void ofManyDatasetsThePromptHasThoseThatBearOnTheQuestion() {
    StandardSemanticLayer.Builder layer = StandardSemanticLayer.builder();
    for (char letter = 'a'; letter <= 'z'; letter++) {
      layer.dataset(
          DatasetDefinition.named("set_" + letter)
              .tables("orders")
              .metric("fee_" + letter, "SUM(shipping)"));
    }
    ScriptedModel model =
        ScriptedModel.replying("SELECT fee_x FROM set_x", "SELECT fee_x FROM set_x");
    Nl2Sql nl2sql = open(builder -> builder.semanticLayer(layer.build()).model(model));

    nl2sql.ask(Question.of("Again").after(nl2sql.ask("What is fee x?").conversation()));

    assertThat(List.of(prompt(model, 0), prompt(model, 1)))
        .allSatisfy(
            prompt -> assertThat(prompt).contains("Dataset set_x").doesNotContain("Dataset set_y"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          ID | SELECT revenue FROM sales WHERE customer = 3
          ID | SELECT status FROM sales WHERE tier = 'gold' AND order_id IN (1, 2)
          METRIC | SELECT customer, revenue FROM sales WHERE tier = 'gold' AND customer > 1 GROUP BY 1
          METRIC | WITH t AS (SELECT units FROM sales) SELECT * FROM t
          TAG | SELECT customer_name FROM sales WHERE tier = 'gold'
          DETAIL | SELECT customer_name FROM sales WHERE region = 'east'
          DETAIL | SELECT region FROM sales GROUP BY region ORDER BY net_revenue
          ID | SELECT name FROM customers WHERE id = 3
          METRIC | SELECT COUNT(*) FROM orders
          TAG | SELECT name, tier FROM customers
          DETAIL | SELECT id FROM orders WHERE shipping = (SELECT MAX(shipping) FROM orders)
          """)
  void eachAnswerHasAQueryType(QueryType type, String sql) {
    assertThat(shop().run(sql).queryType()).hasValue(type);
  }

  @Test
  void expressionsAreLabelledByWhatWasWritten() {
    Answer answer =
        shop()
            .run(
                "SELECT turnover, MEASURE(units), units / order_count, MAX(order_date) FROM sales");

    assertThat(answer.result().orElseThrow().columns())
        .extracting(ResultColumn::name)
        .containsExactly("turnover", "units", "units_order_count", "max_order_date");
  }
}
