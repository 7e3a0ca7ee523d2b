package dev.nl2sql.knowledge;

import static dev.nl2sql.knowledge.Shop.CUSTOMERS;
import static dev.nl2sql.knowledge.Shop.GUARD;
import static dev.nl2sql.knowledge.Shop.ORDERS;
import static dev.nl2sql.knowledge.Shop.bound;
import static dev.nl2sql.knowledge.Shop.column;
import static dev.nl2sql.knowledge.Shop.seeing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.TableRule;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VisibilityTest {
  private static final TableRule ALL_ORDERS = TableRule.allow("orders");
  private final SqlGuard clerk =
      seeing(
          ALL_ORDERS,
          TableRule.allow("suppliers"),
          TableRule.allow("customers").hiding("phone", "credit_limit", "身份证号", "Risk Score (1-5)"));
  private final BoundKnowledge whole = bound(Shop.file());

  @Test
  void nothingThatIsShownNamesWhatIsHidden() {
    BoundKnowledge view = whole.visibleTo(clerk);
    List<String> shown =
        new ArrayList<>(List.of(view.businessOverview(), view.warehouseOverview()));
    view.items().forEach(item -> shown.add(item.text()));
    view.tableChoices().forEach(choice -> shown.add(choice.tables().toString()));
    for (TableNotes table : view.tables()) {
      shown.add(table.text());
      table.columns().forEach(column -> shown.add(column.name() + column.text()));
    }
    assertThat(String.join("\n", shown))
        .doesNotContain("payroll", "salary", "credit_limit", "phone", "Employee")
        .contains(
            "We sell tea online.",
            "Leave out status X.",
            "People who buy.",
            "customers.name",
            "places Order",
            "How many orders?",
            "Price paid.");
    assertThat(view.item("term:wage bill")).isEmpty();
    assertThat(view.item("concept:customer").orElseThrow().text()).doesNotContain("credit_limit");
    assertThat(whole.item("term:wage bill")).isPresent();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      See PAYROLL for that.                 | false
      详见payroll表                          | false
      Use tax_code.                         | false
      Use `salary`.                         | false
      Check the credit limit first.         | false
      Use customers.phone.                  | false
      All customers have a phone.           | false
      按身份证号去重                          | false
      High if Risk Score (1-5) is 4.        | false
      Use suppliers.phone.                  | true
      Orders come by phone.                 | true
      Nobody is on a salary.                | true
      Payrolls_2 is something else.         | true
      """)
  void proseIsWithheldIfItNamesSomethingHidden(String prose, boolean visible) {
    Knowledge knowledge =
        Knowledge.builder()
            .document("Guide", prose)
            .term(Term.builder("x").definition(prose).build())
            .build();
    assertThat(BoundKnowledge.bind(knowledge, GUARD).visibleTo(clerk).items())
        .hasSize(visible ? 2 : 0);
  }

  @Test
  void aHiddenSchemasNamesakeIsWithheldOnlyWhenQualified() {
    SqlGuard guard =
        SqlGuard.builder(
                Dialect.postgresql(),
                Catalog.of(
                    List.of(
                        Shop.table(new TableName("shop", "orders"), "id"),
                        Shop.table(new TableName("audit", "orders"), "id"))))
            .build();
    Knowledge knowledge =
        Knowledge.builder().document("a", "Use orders.").document("b", "Use audit.orders.").build();
    SqlGuard restricted =
        guard.restrictedTo(
            Permissions.builder().role("r", List.of(TableRule.allow("shop.orders"))).build());
    assertThat(BoundKnowledge.bind(knowledge, guard).visibleTo(restricted).passages())
        .extracting(Item::title)
        .containsExactly("a");
  }

  @Test
  void knownValuesOfMaskedColumnsAndFilteredTablesAreWithheld() {
    BoundKnowledge view =
        whole.visibleTo(
            seeing(
                ALL_ORDERS.withFilter("status = 'A'"),
                TableRule.allow("customers").masking("phone", "'***'")));
    assertThat(column(view, CUSTOMERS, "phone").values()).isEmpty();
    assertThat(column(view, CUSTOMERS, "phone").isSensitive()).isTrue();
    assertThat(column(view, ORDERS, "status").text()).isEqualTo("Role: dimension");
    assertThat(column(whole.visibleTo(clerk), ORDERS, "status").values()).hasSize(5);
  }

  @Test
  void anExampleThatMayQuoteAMaskedValueIsWithheld() {
    Knowledge knowledge =
        Knowledge.builder()
            .example(Example.of("Whose?", "SELECT name FROM customers WHERE phone = '555-0100'"))
            .example(Example.of("Who?", "SELECT name FROM customers"))
            .build();
    BoundKnowledge view =
        BoundKnowledge.bind(knowledge, GUARD)
            .visibleTo(seeing(TableRule.allow("customers").masking("phone", "'***'")));
    assertThat(view.examples()).extracting(Example::question).containsExactly("Who?");
  }

  @Test
  void aViewCannotBeWidenedAgain() {
    BoundKnowledge view = whole.visibleTo(seeing(ALL_ORDERS)).visibleTo(GUARD);
    assertThat(view.table(CUSTOMERS)).isEmpty();
    assertThat(view.joins()).isEmpty();
    assertThat(whole.visibleTo(GUARD).items()).hasSameSizeAs(whole.items());
  }
}
