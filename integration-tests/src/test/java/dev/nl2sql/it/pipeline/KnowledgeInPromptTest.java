package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.prompt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Nl2Sql;
import dev.nl2sql.knowledge.Example;
import dev.nl2sql.knowledge.Knowledge;
import dev.nl2sql.knowledge.TableNotes;
import dev.nl2sql.knowledge.Term;
import dev.nl2sql.testing.ScriptedModel;
import java.time.Period;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KnowledgeInPromptTest {
  @RegisterExtension final Shop shop = new Shop();
  private final ScriptedModel model = ScriptedModel.replying(COUNT, COUNT);

  @ParameterizedTest
  @ValueSource(ints = {0, 300})
  void aTableWhoseRetentionFallsShortIsNotOfferedInASchemaOfAnySize(int fillers) {
    shop.addFillerTables(fillers);
    shop.database().execute("CREATE TABLE recent_sales(amount INT, sold DATE)");
    Knowledge knowledge =
        Knowledge.builder()
            .table(TableNotes.builder("recent_sales").retention(Period.ofDays(90)).build())
            .term(
                Term.builder("takings")
                    .definition("Money taken.")
                    .columns("recent_sales.amount", "orders.amount")
                    .build())
            .example(Example.of("Takings so far?", "SELECT SUM(amount) FROM recent_sales"))
            .build();
    Nl2Sql nl2sql = shop.open(shop.fast(model).knowledge(knowledge));

    nl2sql.ask("Takings in 2019?");
    nl2sql.ask("Takings yesterday?");

    assertThat(prompt(model, 0))
        .contains("CREATE TABLE orders")
        .doesNotContain("CREATE TABLE recent_sales", "FROM recent_sales");
    assertThat(prompt(model, 1)).contains("CREATE TABLE recent_sales", "FROM recent_sales");
    assertThat(nl2sql.tables("Takings in 2019?", 10))
        .extracting(table -> table.name().name())
        .contains("orders")
        .doesNotContain("recent_sales");
  }

  @Test
  void aDraftedPurposeIsMarkedWhereverItIsShownAndHoweverLongItIs() {
    Knowledge knowledge =
        Knowledge.builder()
            .table(
                TableNotes.builder("orders").purpose("A guess. ".repeat(200)).draft(true).build())
            .table(TableNotes.builder("customers").purpose("Who buys.").build())
            .build();
    Nl2Sql nl2sql = shop.open(shop.fast(model).knowledge(knowledge));

    nl2sql.ask("How many orders?");

    assertThat(prompt(model, 0).lines().filter(line -> line.endsWith("(unreviewed draft)")))
        .singleElement()
        .asString()
        .startsWith("CREATE TABLE orders");
    assertThat(nl2sql.ask("What tables are there?").result().orElseThrow().rows().toString())
        .contains("Who buys.", "A guess. (unreviewed draft)")
        .containsOnlyOnce("unreviewed");
  }

  @Test
  void theStoredSpellingOfAValueIsOffered() {
    shop.database()
        .execute(
            "CREATE TABLE staff(dept TEXT)",
            "INSERT INTO staff VALUES ('Legal'), ('Audit'), ('Depot'), ('Finance Center'), ('财务中心')");
    Nl2Sql nl2sql = shop.open(shop.fast(model));

    nl2sql.ask("How many are in the financ dept?");
    nl2sql.ask("财务有几个人？");

    assertThat(prompt(model, 0)).containsPattern("financ\\b.*'Finance Center'");
    assertThat(prompt(model, 1)).containsPattern("财务[^中].*'财务中心'");
  }
}
