package dev.nl2sql.sql;

import static dev.nl2sql.sql.Fixtures.CUSTOMERS;
import static dev.nl2sql.sql.Fixtures.ORDERS;
import static dev.nl2sql.sql.Fixtures.executed;
import static dev.nl2sql.sql.TableRule.allow;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PermissionsTest {
  private final SqlGuard all = Fixtures.guard(Dialect.postgresql());

  private static Permissions.Builder role(TableRule... rules) {
    return Permissions.builder().role("sales", List.of(rules));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT phone FROM customers",
        "SELECT phon FROM customers",
        "SELECT phone FROM orders",
        "SELECT * FROM events",
        "SELECT * FROM event",
        "SELECT id FROM customers WHERE phone LIKE '5%'",
        "SELECT 1 FROM customers a JOIN customers b USING (phone)",
        "SELECT 'a'::mood"
      })
  void aHiddenNameGivesTheSameViolationAsAMissingOne(String sql) {
    SqlGuard hiding =
        all.restrictedTo(role(allow("orders"), allow("customers").hiding("phone")).build());
    Table customers = all.catalog().table(CUSTOMERS).orElseThrow();
    Catalog without =
        Catalog.of(
            List.of(
                customers.toBuilder().columns(customers.columns().subList(0, 3)).build(),
                all.catalog().table(ORDERS).orElseThrow()));
    assertThat(hiding.check(sql).violations())
        .isNotEmpty()
        .isEqualTo(SqlGuard.builder(Dialect.postgresql(), without).build().check(sql).violations());
  }

  @Test
  void theVisibleCatalogDropsKeysThatNameSomethingHidden() {
    Table orders =
        all.restrictedTo(role(allow("orders").hiding("ID")).build()).catalog().tables().get(0);
    assertThat(orders.column("id")).isEmpty();
    assertThat(orders.primaryKey()).isEmpty();
    assertThat(orders.foreignKeys()).isEmpty();
    assertThat(
            all.restrictedTo(role(allow("orders"), allow("cust*")).build())
                .catalog()
                .table(ORDERS)
                .orElseThrow()
                .foreignKeys())
        .hasSize(1);
    assertThat(all.restrictedTo(Permissions.builder().build()).catalog().tables()).isEmpty();
  }

  private static SqlGuard citiesAndCapitals() {
    Table cities =
        Table.builder(TableName.of("cities"))
            .column("land", "text")
            .column("mayor", "text")
            .build();
    Table capitals =
        Table.builder(TableName.of("capitals"))
            .columns(cities.columns())
            .column("since", "date")
            .ancestors(List.of(cities.name()))
            .build();
    return SqlGuard.builder(Dialect.postgresql(), Catalog.of(List.of(cities, capitals))).build();
  }

  @Test
  void anHeirTakesItsAncestorsRestrictionsButNotItsGrant() {
    SqlGuard guard = citiesAndCapitals();
    TableName capitals = TableName.of("capitals");
    SqlGuard masked =
        guard.restrictedTo(role(allow("*"), allow("cities").masking("mayor", "NULL")).build());
    assertThat(masked.isMasked(new ColumnName(capitals, "mayor"))).isTrue();
    SqlGuard required =
        guard.restrictedTo(
            role(allow("capitals"))
                .require(RequiredFilter.on(List.of("cities"), "land = 'x'"))
                .build());
    assertThat(required.isFiltered(capitals)).isTrue();
    assertThat(required.catalog().tables().get(0).ancestors()).isEmpty();
    assertThat(guard.restrictedTo(role(allow("cities")).build()).catalog().table(capitals))
        .isEmpty();
  }

  @Test
  void aRestrictionThatTheAncestorWouldUndoIsRefused() {
    SqlGuard guard = citiesAndCapitals();
    for (Permissions.Builder avoidable :
        List.of(
            role(allow("*"), allow("capitals").withFilter("land = 'x'")),
            role(allow("*"), allow("capitals").hiding("mayor")),
            role(allow("cities")).require(RequiredFilter.on(List.of("capitals"), "land = 'x'")))) {
      assertThatThrownBy(() -> guard.verify(avoidable.build()))
          .isInstanceOf(PermissionsException.class)
          .hasMessageContaining("can also be read through cities");
    }
    SqlGuard ownColumn =
        guard.restrictedTo(role(allow("*"), allow("capitals").hiding("since")).build());
    assertThat(ownColumn.check("SELECT since FROM capitals").violations()).isNotEmpty();
  }

  @Test
  void anHeirsMaskThatDiffersFromItsAncestorsIsRefusedInAnyOrder() {
    TableRule partly = allow("cities").masking("mayor", "left(mayor, 3)");
    TableRule wholly = allow("capitals").masking("mayor", "NULL");
    for (Permissions.Builder avoidable :
        List.of(
            role(partly, allow("capitals").hiding("mayor")),
            role(partly, wholly),
            role(wholly, partly),
            role(allow("cap*").masking("mayor", "NULL"), partly),
            role(allow("cap*").masking("mayor", "NULL"), allow("cit*").masking("mayor", "land")))) {
      assertThatThrownBy(() -> citiesAndCapitals().verify(avoidable.build()))
          .isInstanceOf(PermissionsException.class)
          .hasMessageContaining("can also be read through cities");
    }
  }

  @Test
  void anAncestorsMaskByNameReplacesAPatternsOnItsHeirToo() {
    SqlGuard guard =
        citiesAndCapitals()
            .restrictedTo(
                role(allow("cities").masking("mayor", "'x'"), allow("*").masking("mayor", "'y'"))
                    .build());
    assertThat(executed(guard, "SELECT mayor FROM capitals")).contains("'x'").doesNotContain("'y'");
  }

  @Test
  void aPatternReachesAnHeirThroughEachAncestorThatItMatches() {
    Table pay = Table.builder(TableName.of("pay")).column("id", "int").build();
    Table byCard =
        Table.builder(TableName.of("pay_by_card"))
            .columns(pay.columns())
            .column("card", "text")
            .column("holder", "text")
            .ancestors(List.of(pay.name()))
            .build();
    Table refund =
        Table.builder(TableName.of("refund"))
            .columns(byCard.columns())
            .ancestors(List.of(byCard.name(), pay.name()))
            .build();
    SqlGuard guard =
        SqlGuard.builder(Dialect.postgresql(), Catalog.of(List.of(pay, byCard, refund)))
            .build()
            .restrictedTo(
                role(allow("refund"), allow("pay*").hiding("card").masking("holder", "NULL"))
                    .build());
    assertThat(guard.check("SELECT card FROM refund").violations()).isNotEmpty();
    assertThat(guard.isMasked(new ColumnName(refund.name(), "holder"))).isTrue();
  }

  @Test
  void oneParentCannotUndoTheOthersRulesOnTheRowsOfAnHeirThatIsNotListed() {
    Table pay = Table.builder(TableName.of("pay")).column("card", "text").build();
    Table note = Table.builder(TableName.of("note")).columns(pay.columns()).build();
    Table both =
        Table.builder(TableName.of("noted_pay"))
            .columns(pay.columns())
            .ancestors(List.of(pay.name(), note.name()))
            .build();
    SqlGuard guard =
        SqlGuard.builder(Dialect.postgresql(), Catalog.of(List.of(pay, note, both))).build();
    TableRule masked = allow("pay").masking("card", "NULL");
    assertThatThrownBy(() -> guard.verify(role(masked, allow("note")).build()))
        .hasMessageContaining("can also be read through note");
    SqlGuard alike =
        guard.restrictedTo(role(masked, allow("note").masking("card", "NULL")).build());
    assertThat(alike.catalog().tables())
        .extracting(Table::name)
        .containsExactly(pay.name(), note.name());
  }

  @Test
  void rowNumbersAreOffUnderPermissions() {
    assertThat(
            Fixtures.guard(Dialect.sqlite())
                .restrictedTo(role(allow("orders").hiding("id")).build())
                .check("SELECT rowid FROM orders")
                .query())
        .isEmpty();
  }

  @Test
  void aCellIsPlainOnlyForARoleThatAdmitsItsRow() {
    SqlGuard guard =
        all.restrictedTo(
            role(allow("customers").withFilter("region = 'east'"))
                .role("audit", List.of(allow("customers").hiding("phone")))
                .build());
    assertThat(guard.isFiltered(CUSTOMERS)).isFalse();
    assertThat(guard.isMasked(new ColumnName(CUSTOMERS, "phone"))).isTrue();
    assertThat(guard.isMasked(new ColumnName(CUSTOMERS, "name"))).isFalse();
    assertThat(executed(guard, "SELECT phone FROM customers"))
        .contains("CASE WHEN (nl2sql__row.\"region\" = 'east') THEN nl2sql__row.\"phone\" END");
  }

  @Test
  void aPatternInTheSameRoleDoesNotLiftARestriction() {
    SqlGuard guard =
        all.restrictedTo(
            role(allow("*"), allow("orders").withFilter("id > 1"))
                .require(RequiredFilter.on(List.of("item"), "id > 1"))
                .build());
    assertThat(guard.isFiltered(ORDERS)).isTrue();
    assertThat(guard.isFiltered(new TableName("old", "item"))).isTrue();
    assertThat(guard.isFiltered(new TableName("live", "item"))).isTrue();
    assertThat(guard.isFiltered(CUSTOMERS)).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "true | id = 5",
        "true | region IN ('a', 'b')",
        "true | day >= DATE '2025-01-01'",
        "true | day > CURRENT_DATE - INTERVAL '30 days'",
        "true | amount BETWEEN -1 AND 2.5",
        "false | status = 'paid'",
        "false | region = 5",
        "false | id = '5'",
        "false | day = '2025-02-30'",
        "false | id = 5 OR id = 6",
        "false | CAST(region AS int) = 1",
        "false | region LIKE 'a'",
        "false | id = 1 / 0"
      })
  void onlyComparisonsThatCannotFailAreCopiedInsideTheFence(boolean copied, String condition) {
    SqlGuard guard =
        all.restrictedTo(
            role(allow("orders").withFilter("customer_id > 0").masking("status", "'x'")).build());
    String sql = executed(guard, "SELECT 1 FROM orders WHERE " + condition);
    assertThat(sql.contains("> 0) OFFSET 0)")).as(sql).isEqualTo(!copied);
  }

  @Test
  void attributesTakeTheKindOfTheirColumn() {
    Permissions.Builder permissions =
        role(allow("orders").withFilter("id = :id AND region = :region AND status IN :statuses"))
            .attributes(Map.of("id", "7", "region", 0, "statuses", List.of()));
    assertThat(executed(all.restrictedTo(permissions.build()), "SELECT 1 FROM orders"))
        .contains("\"id\" = 7 ", "\"region\" = '0' ", "IN (NULL)");
    assertFails(permissions.attribute("id", "7 OR 1=1"), "cannot use the attribute id");
    assertFails(permissions.attribute("id", List.of(1, 2)), "it is a list");
  }

  @Test
  void rulesThatDoNotFitFailClosed() {
    assertFails(
        role(allow("ordres")),
        "Role sales names ordres, but there is no such table. Did you mean public.orders?");
    assertFails(role(allow("nothing_*")), "no such table");
    assertFails(role(allow("item")), "add the schema");
    assertFails(role(allow("customers").hiding("phoen")), "Did you mean phone?");
    assertFails(
        role(allow("customers").masking("phone", "left(fone, 3)")),
        "The mask of role sales on public.customers.phone");
    assertFails(
        role(allow("orders").withFilter("1 = 1) OR (1 = 1")),
        "The filter of role sales on public.orders");
    assertFails(role(allow("orders").withFilter(" ")), "Expected an expression");
    assertFails(role(allow("orders").withFilter("region = :region")), "needs the attribute region");
    assertFails(
        role(allow("orders"), allow("events"))
            .require(RequiredFilter.on(List.of("*"), "region = 'a'")),
        "The required filter on public.events");
    assertFails(
        role(allow("orders"))
            .require(RequiredFilter.on(List.of("*"), "1 = 1").except(List.of("typo"))),
        "names typo");
    assertFails(role(allow("*")).tenantSchema("nowhere", "acme"), "template schema nowhere");
    assertFails(role(allow("*")).tenantSchema("live", "a".repeat(64)), "too long");
  }

  private void assertFails(Permissions.Builder permissions, String message) {
    assertThatThrownBy(() -> all.restrictedTo(permissions.build()))
        .isInstanceOf(PermissionsException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aMisspeltQuotedColumnInARuleIsNoStringOnSqlite() {
    assertThatThrownBy(
            () ->
                Fixtures.guard(Dialect.sqlite())
                    .verify(role(allow("orders").withFilter("region <> \"regoin\"")).build()))
        .isInstanceOf(PermissionsException.class);
  }

  @Test
  void usersOfOneRoleShareACatalogButNotQueries() {
    Permissions.Builder permissions = role(allow("orders").withFilter("region = :region"));
    all.verify(permissions.build());
    SqlGuard east = all.restrictedTo(permissions.attribute("region", "east").build());
    SqlGuard west = all.restrictedTo(permissions.attribute("region", "west").build());
    assertThat(east.catalog()).isSameAs(west.catalog());
    assertThat(executed(west, "SELECT id FROM orders")).contains("'west'").doesNotContain("'east'");
    assertThatThrownBy(() -> east.protect(Fixtures.resolve(all, "SELECT 1 FROM customers")))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> east.restrictedTo(Permissions.unrestricted()))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aTenantSeesOnlyTheTemplateAndReadsItsOwnSchema() {
    SqlGuard guard = all.restrictedTo(role(allow("*")).tenantSchema("live", "a\"b").build());
    assertThat(guard.catalog().tables())
        .extracting(Table::name)
        .containsExactly(new TableName("live", "item"));
    assertThat(executed(guard, "SELECT live.item.price FROM item"))
        .isEqualTo("SELECT item.price FROM \"a\"\"b\".\"item\" item");
    assertThat(guard.check("SELECT * FROM public.orders").query()).isEmpty();
  }

  @Test
  void namesakesFromTwoSchemasKeepApart() {
    SqlGuard guard = all.restrictedTo(role(allow("*.item").withFilter("id > 0")).build());
    assertThat(executed(guard, "SELECT live.item.id, old.item.id FROM live.item, old.item"))
        .matches("SELECT (\\w+)\\.id, (?!\\1\\.)(\\w+)\\.id FROM .*\\) \\1, .*\\) \\2");
  }
}
