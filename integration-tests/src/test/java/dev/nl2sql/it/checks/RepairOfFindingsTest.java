package dev.nl2sql.it.checks;

import static dev.nl2sql.it.checks.Store.warnings;
import static dev.nl2sql.it.checks.StoreExtension.told;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.generation.Candidate;
import dev.nl2sql.generation.Strategy;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the pipeline does with a finding. */
class RepairOfFindingsTest {
  private static final String RATIO = "SELECT SUM(quantity) / COUNT(*) FROM orders";
  private static final String MENDED = "SELECT SUM(quantity) * 1.0 / COUNT(*) FROM orders";
  private static final String INFLATED =
      "SELECT SUM(o.amount) FROM orders o JOIN items i ON i.order_id = o.id";

  @RegisterExtension final StoreExtension store = new StoreExtension();

  @Test
  void allFindingsGoBackTogetherWithTheirAdvice() {
    ScriptedModel model =
        ScriptedModel.replying(
            RATIO + " WHERE status <> 'Open'", MENDED + " WHERE status <> 'open'");

    Answer answer = store.builder().model(model).ask("Average quantity of closed orders?");

    assertThat(told(model, 1))
        .contains("The nearest stored values are 'open'.", "drops the fraction", "floating-point");
    assertThat(((Number) answer.result().orElseThrow().scalar()).doubleValue()).isEqualTo(2.5);
    assertThat(answer.warnings()).isEmpty();
  }

  @Test
  void aQueryThatTheModelStandsByIsAnsweredWithAWarningInTheAskersLanguage() {
    Answer answer =
        store.builder().model(ScriptedModel.replying(INFLATED, INFLATED)).ask("订单总额是多少？");

    assertThat(answer.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(warnings(answer)).containsExactly("inflated_aggregate");
    assertThat(answer.warnings().get(0).message()).contains("重复计算");
  }

  @Test
  void whenAttemptsRunOutTheLeastDoubtedResultStands() {
    ScriptedModel model =
        ScriptedModel.replying(
            RATIO + " WHERE status <> 'Open'", RATIO + " WHERE status <> 'open'", "SELECT x");

    Answer answer = store.builder().model(model).ask("Average quantity of closed orders?");

    assertThat(answer.sql().orElseThrow()).contains("'open'");
    assertThat(warnings(answer)).containsExactly("integer_division");
  }

  @Test
  void aValueInTheWrongColumnIsTracedToTheRightOne() {
    ScriptedModel model =
        ScriptedModel.replying(
            "SELECT id FROM customers WHERE name = 'Rome'",
            "SELECT id FROM customers WHERE city = 'Rome'");

    Answer answer = store.builder().model(model).ask("Who is in Rome?");

    assertThat(told(model, 1)).contains("customers.city does hold it");
    assertThat(answer.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "city = 'Atlantis' AND credit > 60 | credit > 60 | true",
        "city = 'Atlantis' | city = 'Paris' | true",
        "city = 'Atlantis' | city IS NOT NULL | true",
        "city = 'Pariss' AND credit > 900 | city = 'Paris' AND credit > 9 | true",
        "credit > 100 AND credit < 60 | credit > 100 | true",
        "credit > 100 AND credit < 60 | credit > 100 OR credit < 60 | false",
        "id NOT IN (SELECT customer_id FROM orders) | id > 0 | true",
        "id NOT IN (SELECT customer_id FROM orders) | NOT EXISTS (SELECT 1 FROM orders WHERE customer_id = customers.id) | false",
        "id = (SELECT customer_id FROM orders) | id IN (SELECT customer_id FROM orders) | false",
        "city = 'oslo' | LOWER(TRIM(city)) = 'oslo' | false",
        "city = 'Pariss' | city LIKE 'Paris%' | false"
      })
  void aRepairThatAsksForLessSaysSo(String first, String second, boolean dropped) {
    String select = "SELECT name FROM customers WHERE ";

    Answer answer =
        store.builder().model(ScriptedModel.replying(select + first, select + second)).ask("Who?");

    assertThat(answer.sql()).contains(select + second);
    assertThat(warnings(answer)).isEqualTo(dropped ? List.of("condition_dropped") : List.of());
  }

  @Test
  void aConditionDroppedAfterTheModelsOwnVerdictIsReportedToo() {
    ScriptedModel model =
        ScriptedModel.replying(
            "{\"status\": \"clear\"}",
            "SELECT id FROM orders WHERE amount > 1000",
            "{\"verdict\": \"wrong\", \"reason\": \"No rows.\"}",
            "SELECT id FROM orders",
            "{\"verdict\": \"ok\"}");

    Answer answer = store.builder().effort(Effort.BALANCED).model(model).ask("Orders above 1000?");

    assertThat(warnings(answer)).containsExactly("condition_dropped");
    assertThat(answer.warnings().get(0).detail()).contains("amount > 1000");
  }

  @Test
  void generateIsCheckedWithoutRunningAnyPartOfTheQuery() {
    ScriptedModel model = ScriptedModel.replying(INFLATED, INFLATED);

    Answer answer = store.open(store.builder().model(model)).generate("Total?");

    assertThat(answer.status()).isEqualTo(Answer.Status.GENERATED);
    assertThat(warnings(answer)).containsExactly("inflated_aggregate");
    assertThat(store.executed).noneMatch(sql -> sql.contains("JOIN"));
  }

  @Test
  void checkWarnsOfWhatTheTextProvesAndTouchesNoDatabase() {
    Answer answer = store.open(store.builder()).check(RATIO + " WHERE status = 'Open'");

    assertThat(warnings(answer)).containsExactly("integer_division");
    assertThat(answer.warnings().get(0).message()).contains("SUM(quantity) / COUNT(*)");
    assertThat(store.executed).isEmpty();
  }

  @Test
  void whatTheSemanticCompilerWroteIsTakenAsMeant(@TempDir Path folder) throws IOException {
    String yaml =
        """
        datasets:
          sales:
            tables: [orders]
            default_filters: ["state <> 'Opened'"]
            dimensions: {state: orders.status}
            metrics: {odd: SUM(orders.amount)}
        """;
    String sql = "SELECT MEASURE(odd) FROM sales";
    Nl2Sql nl2sql =
        store.open(
            store
                .builder()
                .discovery(true)
                .knowledge(Files.writeString(folder.resolve("sales.yaml"), yaml))
                .model(ScriptedModel.replying(sql)));

    for (Answer answer : List.of(nl2sql.ask("Why is that figure so strange?"), nl2sql.run(sql))) {
      assertThat(warnings(answer)).containsExactly("corrected");
      assertThat(warnings(nl2sql.run(answer.sql().orElseThrow()))).contains("unknown_value");
    }
  }

  @Test
  void theApplicationsOwnGeneratorIsCheckedAndMayRepairOrStandByItsQuery() {
    Answer stubborn = store.builder().generator(request -> Candidate.of(RATIO)).ask("Average?");
    Answer heedful =
        store
            .builder()
            .generator(request -> Candidate.of(request.attempts().isEmpty() ? RATIO : MENDED))
            .ask("Average?");

    assertThat(stubborn.status()).isEqualTo(Answer.Status.ANSWERED);
    assertThat(warnings(stubborn)).containsExactly("integer_division");
    assertThat(heedful.sql()).contains(MENDED);
    assertThat(heedful.warnings()).isEmpty();
  }

  @Test
  void everyVotersQueryIsChecked() {
    for (Nl2SqlBuilder builder :
        List.of(
            store.builder().voter(request -> Candidate.of(INFLATED)),
            store.builder().voter(Strategy.DIRECT, ScriptedModel.replying(INFLATED, INFLATED)))) {
      assertThat(warnings(builder.effort(Effort.THOROUGH).ask("Total?")))
          .contains("inflated_aggregate");
    }
  }
}
