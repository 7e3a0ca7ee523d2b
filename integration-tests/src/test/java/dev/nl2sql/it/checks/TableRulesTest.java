package dev.nl2sql.it.checks;

import static dev.nl2sql.it.checks.Store.warnings;
import static dev.nl2sql.it.checks.StoreExtension.told;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.testing.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The filters and conditions that knowledge requires of a table. */
class TableRulesTest {
  @RegisterExtension final StoreExtension store = new StoreExtension();
  @TempDir Path folder;

  @Test
  void aRequiredConditionIsMetByItselfOrByAStricterOne() throws IOException {
    Nl2Sql nl2sql =
        store.open(requiring("required_conditions: [\"status <> 'void'\", quantity > 0]"));

    assertThat(
            List.of(
                "SELECT id FROM orders WHERE STATUS != 'void' AND (0 < quantity)",
                "SELECT id FROM orders o WHERE o.status IN ('paid', 'open') AND quantity BETWEEN 2 AND 5",
                "SELECT id FROM orders WHERE status NOT IN ('void', 'open') AND (quantity = 1 OR quantity >= 3)",
                "SELECT c.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.status = 'paid' AND o.quantity > 0",
                "WITH t AS (SELECT * FROM orders WHERE quantity > 0) SELECT id FROM t WHERE status = 'paid'",
                "SELECT id FROM customers"))
        .allSatisfy(sql -> assertThat(warnings(nl2sql.run(sql))).as(sql).isEmpty());
    assertThat(
            List.of(
                "SELECT id FROM orders WHERE quantity > 0",
                "SELECT id FROM orders WHERE status <> 'void' AND quantity >= 0",
                "SELECT id FROM orders WHERE (status <> 'void' OR amount > 1) AND quantity > 0",
                "SELECT o.id FROM orders o LEFT JOIN customers c ON o.customer_id = c.id AND o.status = 'paid' WHERE quantity > 0",
                "SELECT id FROM orders WHERE status = 'paid' AND quantity > (SELECT AVG(quantity) FROM orders WHERE quantity > 0) AND quantity > 0"))
        .allSatisfy(
            sql ->
                assertThat(warnings(nl2sql.run(sql))).as(sql).containsExactly("table_rule_broken"));
  }

  @Test
  void aRequiredFilterMustPickValuesOfItsColumn() throws IOException {
    Nl2Sql nl2sql = store.open(requiring("required_filters: PLACED"));

    assertThat(
            List.of(
                "placed >= date('now', '-7 days')",
                "date(placed) = '2025-02-10'",
                "placed = (SELECT MAX(placed) FROM orders WHERE placed > '2025-01-01')",
                "(placed < '2025-01-01' OR placed > '2025-03-01')"))
        .allSatisfy(
            where ->
                assertThat(warnings(nl2sql.check("SELECT id FROM orders WHERE " + where)))
                    .as(where)
                    .isEmpty());
    assertThat(
            List.of("quantity > 1", "placed IS NOT NULL", "placed > '2025-03-01' OR quantity > 1"))
        .allSatisfy(
            where ->
                assertThat(warnings(nl2sql.check("SELECT id FROM orders WHERE " + where)))
                    .as(where)
                    .containsExactly("table_rule_broken"));
  }

  @Test
  void theModelIsToldTheRuleAndThenHeldToIt() throws IOException {
    ScriptedModel model =
        ScriptedModel.replying(
            "SELECT COUNT(*) FROM orders", "SELECT COUNT(*) FROM orders WHERE status <> 'void'");

    Answer answer =
        requiring("required_conditions: status <> 'void'").model(model).ask("How many orders?");

    assertThat(model.requests().get(0).messages())
        .anyMatch(
            message -> message.text().contains("Always include the condition: status <> 'void'"));
    assertThat(told(model, 1))
        .contains("Every query on orders must have the condition status <> 'void'.");
    assertThat(answer.warnings()).isEmpty();
  }

  @Test
  void aRuleThatDoesNotFitItsTableStopsTheStart() {
    assertThatThrownBy(() -> requiring("required_conditions: statos = 1").build())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContainingAll("rules.yaml", "statos");
    assertThatThrownBy(() -> requiring("required_filters: plced").build())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("plced");
  }

  private Nl2SqlBuilder requiring(String line) throws IOException {
    return store
        .builder()
        .knowledge(
            Files.writeString(folder.resolve("rules.yaml"), "tables:\n  orders:\n    " + line));
  }
}
