package dev.nl2sql.it.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableRule;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A query under permissions gives what it gives on a copy that holds only the permitted data. */
class PermittedViewTest {
  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void eachDialectsQueriesKeepTheirRowsAndLabels(TestEngine engine) throws Exception {
    try (Shop whole = Shop.whole(engine);
        Shop copy = Shop.permittedPart(engine)) {
      SqlGuard guard = whole.guard(Shop.permissions());
      SoftAssertions softly = new SoftAssertions();
      for (String sql : queriesFor(engine)) {
        softly
            .assertThatCode(
                () -> {
                  // Trino itself needs quotes around a Chinese alias.
                  Shop.Result expected =
                      copy.run(
                          sql.replace("{schema}", copy.schema())
                              .replace("合计", copy.dialect().quote("合计")));
                  Shop.Result actual = whole.run(guard, sql.replace("{schema}", whole.schema()));
                  assertThat(actual.rows()).isEqualTo(expected.rows());
                  // H2 and DuckDB label an expression with their own spelling of it.
                  if (engine != TestEngine.H2 && engine != TestEngine.DUCKDB) {
                    assertThat(actual.labels()).isEqualTo(expected.labels());
                  }
                  assertThat(actual.labels().toString()).doesNotContainIgnoringCase("nl2sql");
                })
            .as(sql)
            .doesNotThrowAnyException();
      }
      softly.assertAll();
    }
  }

  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void randomQueriesSeeOnlyThePermittedData(TestEngine engine) throws Exception {
    int count = Integer.getInteger("guard.cases", engine == TestEngine.TRINO ? 5 : 60);
    RandomQueries queries =
        new RandomQueries(20_251, engine != TestEngine.H2 && engine != TestEngine.MARIADB);
    try (Shop whole = Shop.whole(engine);
        Shop copy = Shop.permittedPart(engine)) {
      SqlGuard guard = whole.guard(Shop.permissions());
      int withRows = 0;
      for (int i = 0; i < count; i++) {
        String sql = queries.next();
        List<String> expected = copy.run(sql).rows();
        assertThat(whole.run(guard, sql).rows()).as(sql).isEqualTo(expected);
        withRows += expected.isEmpty() ? 0 : 1;
      }
      assertThat(withRows).isGreaterThan(count / 4);
    }
  }

  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void aWithClauseCapturesNeitherARulesTableNorADeniedOne(TestEngine engine) throws Exception {
    try (Shop shop = Shop.whole(engine)) {
      SqlGuard guard = shop.guard(Shop.permissions());
      assertThat(
              shop.run(
                      guard,
                      "WITH members AS (SELECT 'ana' AS login, 'west' AS region) SELECT DISTINCT region FROM orders")
                  .rows())
          .containsExactly("east", "north");
      assertThat(shop.run(guard, "WITH secret AS (SELECT 1 AS x) SELECT x FROM secret").rows())
          .containsExactly("1");
      assertThat(
              shop.run(guard, "WITH orders AS (SELECT id FROM orders) SELECT count(*) FROM orders")
                  .rows())
          .containsExactly("5");
    }
  }

  @ParameterizedTest
  @EnumSource(
      value = TestEngine.class,
      names = {"H2", "DUCKDB", "POSTGRESQL"})
  void aTenantReadsItsOwnSchemaThroughTheTemplate(TestEngine engine) throws Exception {
    try (Shop shop = Shop.whole(engine)) {
      shop.execute("CREATE SCHEMA acme");
      shop.execute("CREATE TABLE acme.orders AS SELECT * FROM orders WHERE id = 13");
      SqlGuard guard =
          shop.guard(
              Permissions.builder()
                  .role("all", List.of(TableRule.allow("*")))
                  .tenantSchema(shop.schema(), shop.stored("acme"))
                  .build());
      assertThat(shop.run(guard, "SELECT " + shop.schema() + ".orders.id FROM orders").rows())
          .containsExactly("13");
      assertThat(guard.check("SELECT id FROM acme.orders").query()).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(
      value = TestEngine.class,
      names = {"SQLITE", "H2", "DUCKDB", "POSTGRESQL", "MARIADB"})
  void aColumnMaskedWithNullKeepsItsType(TestEngine engine) throws Exception {
    try (Shop shop = Shop.whole(engine)) {
      SqlGuard guard =
          shop.guard(
              Permissions.builder()
                  .role("r", List.of(TableRule.allow("orders").masking("amount", "NULL")))
                  .build());
      assertThat(
              shop.run(guard, "SELECT sum(amount), count(*) FROM orders WHERE amount > 1 OR id = 1")
                  .rows())
          .containsExactly("null|1");
    }
  }

  @Test
  void groupingByAKeyAllowsAJsonColumnOnPostgreSql() throws Exception {
    try (Shop shop = Shop.whole(TestEngine.POSTGRESQL)) {
      shop.table("events", "id INTEGER, body JSON", "(1, '{\"kind\": \"a\"}'), (2, '{}')");
      SqlGuard guard =
          shop.guard(
              Permissions.builder()
                  .role("r", List.of(TableRule.allow("events").withFilter("id = 1")))
                  .build());
      assertThat(
              shop.run(
                  guard,
                  "SELECT body, e.body ->> 'kind' AS kind, count(*) FROM events e GROUP BY id"))
          .isEqualTo(
              new Shop.Result(List.of("body", "kind", "count"), List.of("{\"kind\": \"a\"}|a|1")));
    }
  }

  private static List<String> queriesFor(TestEngine engine) throws IOException {
    List<String> queries = new ArrayList<>();
    try (InputStream in = PermittedViewTest.class.getResourceAsStream("queries.sql")) {
      boolean applies = false;
      for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList()) {
        if (line.startsWith("--")) {
          applies = line.contains(engine.name());
        } else if (applies) {
          queries.add(line);
        }
      }
    }
    assertThat(queries).isNotEmpty();
    return queries;
  }
}
