package dev.nl2sql.semantic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Problem;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.generation.SemanticLayer;
import dev.nl2sql.testing.ScriptedModel;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorrectorsTest extends ShopTest {
  private static final String SLOPPY = "SELECT region, SUM(units) FROM sales WHERE region = '华东'";
  private static final String EXACT =
      "SELECT region, units FROM sales WHERE region = 'east' AND status <> 'cancelled' GROUP BY region";

  @Test
  void eachSaysWhatItDid() {
    Nl2Sql nl2sql = shop();

    Answer answer = nl2sql.run(SLOPPY);

    assertThat(rows(answer)).isEqualTo(rows(nl2sql.run(EXACT)));
    assertThat(warnings(answer))
        .containsExactly(
            "units is already aggregated, so it was used in place of SUM(units).",
            "The result was grouped by region.",
            "'华东' was read as the region 'east'.",
            "Only rows where status <> 'cancelled' were used, as is the default.");
    assertThat(warnings(nl2sql.run("SELECT taken FROM cash")))
        .containsExactly("No dates were given, so booked was limited to 2025-03-16 and later.");
  }

  @Test
  void inTheLanguageOfTheQuestion() {
    Nl2Sql nl2sql =
        shop(builder -> builder.model(ScriptedModel.replying(SLOPPY, "SELECT taken FROM cash")));

    assertThat(warnings(nl2sql.ask("华东的销量是多少")))
        .containsExactly(
            "“units”已是汇总指标，已用它代替 SUM(units)。",
            "结果已按 region 分组。",
            "已将 region 的取值 '华东' 理解为 'east'。",
            "已按默认条件筛选：status <> 'cancelled'。");
    assertThat(warnings(nl2sql.ask("收了多少运费")))
        .containsExactly("未指定日期，已将 booked 限定为 2025-03-16 及以后。");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        EXACT,
        "SELECT customer_count FROM sales",
        "SELECT cancelled_orders FROM sales",
        "SELECT region, customer_count AS regio FROM sales GROUP BY region ORDER BY regio",
        "SELECT status, SUM(units) OVER () FROM sales GROUP BY status",
        "SELECT taken FROM cash WHERE booked < DATE '2025-01-01'",
        "SELECT MIN(booked) FROM cash",
        "SELECT MEASURE(taken) FILTER (WHERE booked < DATE '2025-01-01') FROM cash"
      })
  void validSqlIsLeftAlone(String sql) {
    Answer answer = shop().run(sql);

    assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(answer.warnings()).isEmpty();
  }

  @Test
  void aMisspeltValueIsReportedButNotReplaced() {
    Answer answer = shop().run("SELECT customer_name FROM sales WHERE region = 'eats'");

    assertThat(rows(answer)).isEqualTo("[]");
    assertThat(answer.warnings())
        .extracting(Problem::code)
        .containsExactly(ProblemCode.UNKNOWN_VALUE);
  }

  @Test
  void anAliasThatIsItselfStoredIsNotReplaced() {
    ownDatabase().execute("UPDATE customers SET region = 'eastern' WHERE name = 'fay'");

    assertThat(rows(shop().run("SELECT customer_name FROM sales WHERE region = 'eastern'")))
        .isEqualTo("[[fay]]");
  }

  @Test
  void aCheckDoesNotLookWhetherItIsStored() {
    ownDatabase().execute("UPDATE customers SET region = 'eastern' WHERE name = 'fay'");

    assertThat(warnings(shop().check("SELECT customer_name FROM sales WHERE region = 'eastern'")))
        .containsExactly("'eastern' was read as the region 'east'.");
  }

  @Test
  void codesComeFromColumnNotesAndAnAliasOfTwoValuesIsLeft() {
    Path knowledge =
        file(
            "k.yaml",
            """
            tables:
              customers: {columns: {credit: {values: {70: special, 100: usual, 50: usual}}}}
            datasets:
              people: {tables: customers, dimensions: {name: name, credit: credit}}
            """);
    Nl2Sql nl2sql = open(builder -> builder.knowledge(knowledge));

    assertThat(rows(nl2sql.run("SELECT name FROM people WHERE credit = 'Special'")))
        .isEqualTo("[[fay]]");
    Answer twofold = nl2sql.run("SELECT name FROM people WHERE credit = 'usual'");
    assertThat(twofold.sql().orElseThrow()).contains("'usual'");
    assertThat(twofold.warnings())
        .extracting(Problem::code)
        .containsExactly(ProblemCode.UNKNOWN_VALUE);
  }

  @Test
  void aNarrowedSumKeepsItsFilter() {
    Nl2Sql nl2sql = shop();

    assertThat(rows(nl2sql.run("SELECT SUM(units) FILTER (WHERE tier = 'gold') FROM sales")))
        .isEqualTo(rows(nl2sql.run("SELECT units FROM sales WHERE tier = 'gold'")));
  }

  @Test
  void yourOwnRunsAfterThoseThatAreLeftOn() {
    Corrector topOne =
        request ->
            Optional.of(
                Correction.of(request.sql() + " ORDER BY 1 LIMIT 1", "Only the first is shown."));
    SemanticLayer layer =
        StandardSemanticLayer.builder()
            .without(BuiltInCorrector.DEFAULT_FILTERS)
            .corrector(topOne)
            .build();
    Nl2Sql nl2sql = shop(builder -> builder.semanticLayer(layer));

    Answer answer = nl2sql.run("SELECT region, order_count FROM sales");

    assertThat(answer.result().orElseThrow().rows()).hasSize(1);
    assertThat(warnings(answer))
        .containsExactly("The result was grouped by region.", "Only the first is shown.");
    assertThat(nl2sql.run("SELECT id FROM orders").warnings()).isEmpty();
  }

  @Test
  void aCorrectionMustSayWhatItChanged() {
    assertThatThrownBy(() -> Correction.of("SELECT 1", " "))
        .hasMessageContaining("say what it changed");
  }
}
