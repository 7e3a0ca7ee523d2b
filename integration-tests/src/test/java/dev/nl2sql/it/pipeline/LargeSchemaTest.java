package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static dev.nl2sql.it.pipeline.Shop.prompt;
import static dev.nl2sql.it.pipeline.Shop.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.retrieval.RankedTable;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.testing.ScriptedModel;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargeSchemaTest {
  @RegisterExtension final Shop shop = new Shop();
  private final ScriptedModel model = ScriptedModel.replying(COUNT, COUNT, COUNT);

  @Test
  void eachQuestionGetsItsOwnTables() {
    shop.addFillerTables(300);
    shop.database().execute("CREATE TABLE refunds(id INT, reason VARCHAR(20))");
    Nl2Sql nl2sql = shop.open(shop.fast(model));

    nl2sql.ask("Refunds by reason.");
    Answer answer = nl2sql.ask("How many orders?");

    assertThat(prompt(model, 0))
        .contains("CREATE TABLE refunds")
        .doesNotContain("CREATE TABLE orders");
    assertThat(prompt(model, 1)).contains("CREATE TABLE orders").doesNotContain("refunds");
    assertThat(answer.reasons().tables().get(TableName.of("orders"))).containsIgnoringCase("order");
    assertThat(nl2sql.tables("Refunds by reason.", 3).get(0).name().name()).isEqualTo("refunds");
  }

  @Test
  void whatJoinsTheChosenTablesIsAddedAndCyclesEnd() {
    shop.addFillerTables(300);
    shop.database()
        .execute(
            "CREATE TABLE a(id INT PRIMARY KEY, b_id INT REFERENCES b(id), gone_id INT REFERENCES gone(id))",
            "CREATE TABLE b(id INT PRIMARY KEY, a_id INT REFERENCES a(id), order_id INT REFERENCES orders(id))");

    shop.fast(model)
        .retriever(
            request ->
                List.of(ranked("a"), ranked("customers"), ranked("filler_1"), ranked("unheard_of")))
        .ask("Count a.");

    assertThat(prompt(model, 0))
        .contains(
            "CREATE TABLE a ", "CREATE TABLE b ", "CREATE TABLE orders", "CREATE TABLE customers")
        .doesNotContain("unheard_of");
  }

  @Test
  void aWideTableIsPrunedByWholeColumnsToTheBudget() {
    String columns =
        IntStream.rangeClosed(1, 600)
            .mapToObj(i -> "c" + i + " INTEGER")
            .collect(Collectors.joining(", "));
    shop.database()
        .execute("CREATE TABLE w(" + columns + ", churn_score REAL, id INT PRIMARY KEY)");

    shop.fast(model).schemaTokenBudget(2_000).ask("Mean churn score?");

    String system = model.requests().get(0).messages().get(0).text();
    String schema = system.substring(system.indexOf("CREATE TABLE"), system.lastIndexOf(");"));
    assertThat(schema)
        .contains("churn_score REAL", "id INT PRIMARY KEY")
        .hasSizeBetween(3_000, 6_000);
    assertThat(schema.lines().filter(line -> line.matches("  c\\d.*")))
        .allMatch(line -> line.matches("  c\\d+ INTEGER,"));
  }

  @Test
  void aRetrieverThatFailsOrFindsNothingFallsBackToTheCatalog() {
    shop.addFillerTables(300);
    Answer failed =
        shop.fast(model)
            .retriever(
                request -> {
                  throw new IllegalStateException("index lost");
                })
            .ask("How many orders?");
    Answer empty = shop.fast(model).retriever(request -> List.of()).ask("How many orders?");

    assertThat(warnings(failed)).containsExactly(ProblemCode.RETRIEVAL_DEGRADED);
    assertThat(warnings(empty)).containsExactly(ProblemCode.RETRIEVAL_DEGRADED);
    assertThat(prompt(model, 0)).contains("CREATE TABLE orders");
    assertThat(prompt(model, 1)).contains("CREATE TABLE orders");
  }

  @Test
  void whenTheTablesCannotAnswerRetrievalLooksOnceMore() {
    shop.addFillerTables(300);
    shop.database().execute("CREATE TABLE refunds(id INT, reason VARCHAR(20))");
    String missing = "{\"unanswerable\": \"No table holds refunds.\"}";
    ScriptedModel finding = ScriptedModel.replying(missing, "SELECT COUNT(*) FROM refunds");

    Answer found = shop.fast(finding).ask("How many orders were sent back?");
    Answer refused =
        shop.fast(ScriptedModel.replying(missing, missing)).ask("How many orders were sent back?");

    assertThat(prompt(finding, 0)).doesNotContain("CREATE TABLE refunds");
    assertThat(prompt(finding, 1)).contains("CREATE TABLE refunds");
    assertThat(found.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(code(refused)).isEqualTo(ProblemCode.UNANSWERABLE);
  }

  @Test
  void aFollowUpKeepsTheTablesOfTheLastQuery() {
    shop.addFillerTables(300);
    Nl2Sql nl2sql = shop.open(shop.fast(model));

    nl2sql.ask(
        Question.of("And for gauge 7?").after(nl2sql.ask("How many orders?").conversation()));

    assertThat(prompt(model, 1)).contains("CREATE TABLE orders");
  }

  @Test
  void aColumnThatRetrievedKnowledgeNamesIsOffered() {
    shop.addFillerTables(300);
    Knowledge knowledge =
        Knowledge.builder()
            .term(
                Term.builder("takings")
                    .definition("The sum over paid rows.")
                    .columns("orders.amount")
                    .build())
            .build();

    Answer answer =
        shop.fast(model)
            .knowledge(knowledge)
            .retriever(request -> List.of(ranked("filler_1")))
            .ask("What were our takings?");

    assertThat(prompt(model, 0)).contains("amount DECIMAL", "The sum over paid rows.");
    assertThat(answer.reasons().knowledge()).containsExactly("takings");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"What tables are there?", "list all the tables in this database", "数据库里有哪些表？"})
  void theListOfTablesComesFromTheCatalog(String question) {
    shop.addFillerTables(18);

    Answer answer = shop.fast(model).schemaTokenBudget(100).ask(question);

    assertThat(answer.result().orElseThrow().rows()).hasSize(20);
    assertThat(model.requests()).isEmpty();
  }

  @Test
  void aQuestionAboutTablesOfAnotherKindGoesToTheModel() {
    shop.fast(model).ask("How many tables did we sell?");

    assertThat(model.requests()).hasSize(1);
  }

  @Test
  void afterARenameOnlyTheNewNameIsInThePrompt() {
    Knowledge knowledge =
        Knowledge.builder()
            .example(Example.of("Total sales?", "SELECT SUM(amount) FROM orders"))
            .build();
    ScriptedModel renamed =
        ScriptedModel.replying("SELECT SUM(amount) FROM sales", "SELECT SUM(amount) FROM sales");
    Nl2SqlBuilder builder = shop.fast(renamed).knowledge(knowledge);
    Nl2Sql running = shop.open(builder);
    shop.database().execute("ALTER TABLE orders RENAME TO sales");

    running.refresh();

    assertThat(number(running.ask("Total sales?"))).isEqualTo(335);
    assertThat(number(builder.ask("Total sales?"))).isEqualTo(335);
    assertThat(prompt(renamed, 0) + prompt(renamed, 1))
        .contains("CREATE TABLE sales")
        .doesNotContain("orders");
    assertThat(running.withheldKnowledge()).singleElement().asString().contains("orders");
  }

  private static RankedTable ranked(String table) {
    return RankedTable.of(TableName.of(table), 1);
  }
}
