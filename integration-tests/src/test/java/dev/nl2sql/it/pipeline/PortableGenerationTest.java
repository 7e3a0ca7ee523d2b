package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.prompt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.retry.RetryPolicy;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Portable SQL from the model, from another generator and in verified examples. */
class PortableGenerationTest {
  private static final String MARCH =
      "SELECT COUNT(*) / 4 * 100 FROM \"Orders\" WHERE DATE_TRUNC('month', placed) = DATE '2025-03-01'";
  private static final String NATIVE =
      "SELECT COUNT(*) FROM orders WHERE strftime('%m', placed) = '03'";

  @RegisterExtension final Shop shop = new Shop();

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "H2", "POSTGRESQL", "MARIADB"})
  void theAnswerHasBothFormsAndItsSqlRunsAgain(TestEngine engine) {
    shop.on(engine);
    Nl2Sql nl2sql = shop.open(shop.fast(ScriptedModel.replying(MARCH)).portableSql(true));

    Answer answer = nl2sql.ask("What share of orders was in March?");

    assertThat(number(answer)).isEqualTo(50);
    assertThat(answer.draftSql()).contains(MARCH);
    assertThat(number(nl2sql.run(answer.sql().orElseThrow()))).isEqualTo(50);
  }

  @Test
  void theDialectIsTheDefault() {
    ScriptedModel model = ScriptedModel.replying("SELECT 7 / 2 * 2");

    Answer answer = shop.fast(model).ask("Seven, rounded down to even?");

    assertThat(number(answer)).isEqualTo(6);
    assertThat(answer.draftSql()).isEmpty();
    assertThat(prompt(model, 0)).contains("The server is SQLite").doesNotContain("ANSI");
  }

  @Test
  void onlyThePromptForSqlAsksForPortableSql() {
    shop.on(TestEngine.MARIADB).execute("CREATE TABLE `odd names` (`order` INT)");
    ScriptedModel model = ScriptedModel.replying(CLEAR, MARCH, OK);

    shop.builder().model(model).portableSql(true).ask("What share of orders was in March?");

    assertThat(prompt(model, 1))
        .contains("ANSI SQL", "DATE_TRUNC", "\"odd names\"", "\"order\"")
        .doesNotContain("MariaDB", "`order`");
    assertThat(prompt(model, 2)).contains("DATE_FORMAT").doesNotContain("ANSI");
  }

  @Test
  void whatCannotBeTranslatedGoesToRepair() {
    ScriptedModel model =
        ScriptedModel.replying(
            NATIVE, "SELECT COUNT(*) FROM orders GROUP BY ROLLUP (status)", MARCH);

    Answer answer = shop.fast(model).portableSql(true).ask("What share of orders was in March?");

    assertThat(number(answer)).isEqualTo(50);
    assertThat(prompt(model, 1)).contains(NATIVE, "STRFTIME is not portable SQL");
    assertThat(prompt(model, 2)).contains("ROLLUP cannot be translated to SQLite");
  }

  @Test
  void aWriteIsStillRefused() {
    Answer answer =
        shop.fast(ScriptedModel.replying("```sql\nDELETE FROM orders\n```"))
            .portableSql(true)
            .retryPolicy(RetryPolicy.maxAttempts(1))
            .ask("Remove the orders");

    assertThat(answer.status()).isEqualTo(Answer.Status.REFUSED);
    assertThat(code(answer)).isEqualTo(ProblemCode.NOT_READ_ONLY);
  }

  @Test
  void eachGeneratorSaysForItselfWhetherItsSqlIsPortable() {
    List<String> seen = new ArrayList<>();
    Answer portable =
        shop.builder()
            .generator(request -> Candidate.of(MARCH).asPortable())
            .rewriter(
                request -> {
                  seen.add(request.sql());
                  return Candidate.abstain();
                })
            .ask("What share of orders was in March?");
    Answer own =
        shop.builder()
            .portableSql(true)
            .generator(request -> Candidate.of(NATIVE))
            .ask("Orders in March?");

    assertThat(number(portable)).isEqualTo(50);
    assertThat(seen).containsExactly(portable.sql().orElseThrow());
    assertThat(number(own)).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"SQLITE", "MARIADB"})
  void aPortableExampleReachesTheModelAsSqlThatRunsThere(TestEngine engine) {
    shop.on(engine);
    ScriptedModel model = ScriptedModel.replying(COUNT);
    Nl2Sql nl2sql =
        shop.open(
            shop.fast(model)
                .knowledge(
                    Knowledge.builder()
                        .example(Example.of("March share of orders", MARCH))
                        .build()));

    nl2sql.ask("March share of orders");

    String shown = prompt(model, 0).split("\nSQL: ", 2)[1].split("\n\n", 2)[0];
    assertThat(shown).doesNotContain("DATE_TRUNC");
    assertThat(number(nl2sql.run(shown))).isEqualTo(50);
  }

  @Test
  void nativeExamplesStayAsWrittenAndUntranslatableOnesAreWithheld(@TempDir Path folder)
      throws IOException {
    String buckets = "SELECT id / 2 FROM orders";
    Files.writeString(
        folder.resolve("examples.yaml"),
        """
        examples:
          - question: March orders
            sql: %s
          - question: March orders in pairs
            sql: %s
            native: true
          - question: March orders, all of them
            sql: select count(*) from orders
          - question: March orders with subtotals
            sql: SELECT COUNT(*) FROM orders GROUP BY ROLLUP (status)
        """
            .formatted(NATIVE, buckets));
    ScriptedModel model = ScriptedModel.replying(COUNT);
    Nl2Sql nl2sql = shop.open(shop.fast(model).knowledge(folder));

    nl2sql.ask("March orders");

    assertThat(prompt(model, 0))
        .contains(NATIVE, buckets, "select count(*) from orders")
        .doesNotContain("ROLLUP");
    assertThat(nl2sql.withheldKnowledge())
        .singleElement()
        .asString()
        .contains("examples.yaml", "subtotals", "ROLLUP cannot be translated");
  }

  @Test
  void aModelThatWritesPortableSqlSeesExamplesAsWritten() {
    ScriptedModel model = ScriptedModel.replying(COUNT);
    Knowledge knowledge =
        Knowledge.builder()
            .example(Example.of("March share of orders", MARCH))
            .example(Example.of("March orders", NATIVE))
            .build();

    shop.fast(model).portableSql(true).knowledge(knowledge).ask("March share of orders");

    assertThat(prompt(model, 0)).contains("SQL: " + MARCH, "not to be copied: " + NATIVE);
  }
}
