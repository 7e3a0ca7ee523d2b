package dev.nl2sql.it.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableRule;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * No expression of a query is evaluated on a withheld row, where it could fail and so tell of it.
 */
class FenceTest {
  private static final List<String> FILTERS =
      List.of(
          "region NOT IN (SELECT region FROM members WHERE login = 'bob')",
          "EXISTS (SELECT 1 FROM members m WHERE m.region = orders.region AND m.login = 'ana')",
          "lower(upper(lower(upper(region)))) <> 'west'");
  private static final List<String> SHAPES =
      List.of(
          "SELECT id FROM orders WHERE @ = 1",
          "SELECT id FROM orders WHERE id = 13 AND @ = 1",
          "SELECT o.id FROM customers c JOIN orders o ON @ = c.id",
          "SELECT n FROM (SELECT @ AS n FROM orders) t WHERE n > 0 ORDER BY n LIMIT 1",
          "SELECT note FROM orders GROUP BY note HAVING @ = 1",
          "SELECT id FROM customers WHERE id IN (SELECT @ FROM orders)");

  /** An expression that fails on the withheld rows only. */
  private static String trap(TestEngine engine) {
    return switch (engine) {
      case SQLITE -> "abs(CASE WHEN note = 'west-only' THEN -9223372036854775807 - 1 ELSE 1 END)";
      case MARIADB -> "exp(CASE WHEN note = 'west-only' THEN 1000 ELSE 0 END)";
      case H2 -> "note";
      default -> "CAST(note AS integer)";
    };
  }

  private static Permissions filtering(String filter) {
    return Permissions.builder()
        .role(
            "r",
            List.of(TableRule.allow("orders").withFilter(filter), TableRule.allow("customers")))
        .build();
  }

  @ParameterizedTest
  @EnumSource(TestEngine.class)
  void anExpressionThatFailsOnWithheldRowsNeverMeetsThem(TestEngine engine) throws SQLException {
    try (Shop shop = Shop.whole(engine)) {
      assertThat(failures(shop, shop.dialect(), engine)).isEmpty();
    }
  }

  /** H2's planner moves none of these expressions into a subquery, so its fence is a precaution. */
  @ParameterizedTest
  @EnumSource(value = TestEngine.class, names = "H2", mode = EnumSource.Mode.EXCLUDE)
  void withoutTheFenceItWould(TestEngine engine) throws SQLException {
    try (Shop shop = Shop.whole(engine)) {
      Dialect unfenced = shop.dialect().toBuilder().fence("").build();
      SqlGuard guard = shop.guard(unfenced, filtering(FILTERS.get(0)));
      assertThat(
              guard
                  .protect(guard.check("SELECT id FROM orders").query().orElseThrow())
                  .errorsMayLeak())
          .isTrue();
      assertThat(failures(shop, unfenced, engine).findFirst()).isPresent();
    }
  }

  private static Stream<String> failures(Shop shop, Dialect dialect, TestEngine engine)
      throws SQLException {
    if (engine == TestEngine.TRINO) {
      // The test server plans simply, to save time. The fence must hold against the usual planner.
      shop.execute("SET SESSION join_distribution_type = 'AUTOMATIC'");
      shop.execute("SET SESSION join_reordering_strategy = 'AUTOMATIC'");
      shop.execute("SET SESSION enable_dynamic_filtering = true");
      shop.execute("SET SESSION execution_policy = 'phased'");
    }
    // A query takes Trino a hundred times as long as the others.
    return FILTERS.stream()
        .limit(engine == TestEngine.TRINO ? 1 : FILTERS.size())
        .flatMap(
            filter ->
                SHAPES.stream()
                    .flatMap(
                        shape -> {
                          try {
                            shop.run(
                                shop.guard(dialect, filtering(filter)),
                                shape.replace("@", trap(engine)));
                            return Stream.empty();
                          } catch (SQLException e) {
                            return Stream.of(e.getMessage());
                          }
                        }));
  }

  @ParameterizedTest
  @EnumSource(
      value = TestEngine.class,
      names = {"SQLITE", "H2", "POSTGRESQL", "MARIADB"})
  void aLookupByKeyStillUsesTheIndex(TestEngine engine) throws SQLException {
    try (Shop shop = Shop.whole(engine)) {
      String sql =
          Shop.protect(
              shop.guard(filtering("region = 'east'")), "SELECT amount FROM orders WHERE id = 12");
      String plan =
          shop.run((engine == TestEngine.SQLITE ? "EXPLAIN QUERY PLAN " : "EXPLAIN ") + sql)
              .rows()
              .toString();
      assertThat(plan)
          .containsAnyOf(
              "USING INTEGER PRIMARY KEY",
              "ID = 12 */",
              "Index Cond: (id = 12)",
              "|const|PRIMARY|");
    }
  }

  @ParameterizedTest
  @EnumSource(
      value = TestEngine.class,
      names = {"SQLITE", "DUCKDB", "POSTGRESQL"})
  void aViewsColumnIsNotComputedForWithheldRows(TestEngine engine) throws SQLException {
    try (Shop shop = Shop.whole(engine)) {
      shop.view("numbered", trap(engine));
      SqlGuard guard =
          shop.guard(
              Permissions.builder()
                  .role("r", List.of(TableRule.allow("numbered").withFilter(FILTERS.get(2))))
                  .build());
      assertThat(shop.run(guard, "SELECT id FROM numbered WHERE n = 1").rows()).contains("1", "16");
    }
  }

  @Test
  void aComparisonThatCanOverflowStaysOutsideTheFence() throws SQLException {
    try (Shop shop = Shop.whole(TestEngine.DUCKDB)) {
      shop.table(
          "ledger", "id INTEGER, total DECIMAL(38,0)", "(1, 1), (2, " + "9".repeat(38) + ")");
      SqlGuard guard =
          shop.guard(
              Permissions.builder()
                  .role(
                      "r",
                      List.of(
                          TableRule.allow("ledger").withFilter("id IN (SELECT id FROM secret)")))
                  .build());
      assertThat(shop.run(guard, "SELECT id FROM ledger WHERE total > 0.5").rows())
          .containsExactly("1");
    }
  }
}
