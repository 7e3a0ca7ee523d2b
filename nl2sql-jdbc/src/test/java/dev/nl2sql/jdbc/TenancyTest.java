package dev.nl2sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.nl2sql.User;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableRule;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TenancyTest {
  @ParameterizedTest
  @EnumSource(names = "SQLITE", mode = EnumSource.Mode.EXCLUDE)
  void tenantReadsItsOwnSchemaThroughTheTemplatesCatalog(TestEngine engine) throws SQLException {
    try (TestDatabase template = engine.create();
        TestDatabase sibling = engine.create()) {
      // Where a test database is itself a schema, the tenant is another; elsewhere it is inside.
      boolean inside = sibling.schema().equals(template.schema());
      String tenant = !inside ? sibling.schema() : engine == TestEngine.H2 ? "ACME" : "acme";
      if (inside) {
        template.execute("CREATE SCHEMA " + tenant);
      }
      template.execute(
          "CREATE TABLE sales AS SELECT 0 AS n",
          "CREATE TABLE " + tenant + ".sales AS SELECT 7 AS n");
      HikariDataSource pool = template.dataSource(1);
      SessionState asFound = SessionState.of(engine, pool);

      try (JdbcDatabase database =
              JdbcDatabase.builder().dataSource(pool).exclude(tenant + ".*").build();
          JdbcDatabase both =
              JdbcDatabase.builder().dataSource(pool).include("sales", tenant + ".*").build()) {
        Permissions acme =
            Permissions.builder()
                .role("member", List.of(TableRule.allow("*")))
                .tenantSchema(template.schema(), tenant)
                .build();
        Queries queries = Queries.on(database);
        assertThat(queries.under(acme).run("SELECT n FROM sales").scalar()).isEqualTo(7L);
        assertThat(queries.run("SELECT n FROM sales").scalar()).isEqualTo(0L);
        assertThat(both.readCatalog().tables())
            .extracting(table -> table.name().schema())
            .containsExactlyInAnyOrder(template.schema(), tenant);
      }
      assertThat(SessionState.of(engine, pool)).isEqualTo(asFound);
    }
  }

  @Test
  void transactionHookDrivesPostgresRowSecurityForConcurrentUsers() {
    TransactionHook identify =
        (connection, user) -> {
          try (PreparedStatement set =
              connection.prepareStatement(
                  "SELECT set_config('role', 'pg_monitor', true), set_config('app.region', ?, true)")) {
            set.setString(1, user.name());
            set.execute();
          }
        };
    try (TestDatabase shop = Shop.create(TestEngine.POSTGRESQL);
        JdbcDatabase database =
            JdbcDatabase.builder().dataSource(shop.dataSource(2)).onTransaction(identify).build()) {
      // A built-in role stands in for an ordinary one, as roles outlive the test's database.
      shop.execute(
          "GRANT SELECT ON orders TO pg_monitor",
          "ALTER TABLE orders ENABLE ROW LEVEL SECURITY",
          "CREATE POLICY own ON orders USING (region = current_setting('app.region'))");
      Queries queries = Queries.on(database);
      assertThat(database.variesByUser()).isTrue();
      assertThat(queries.guard().catalog().tables())
          .filteredOn(Table::hasRowSecurity)
          .extracting(table -> table.name().name())
          .containsExactly("east_orders", "orders");

      IntStream.range(0, 100)
          .parallel()
          .mapToObj(i -> i % 2 == 0 ? "east" : "west")
          .forEach(
              region ->
                  assertThat(
                          queries
                              .as(User.named(region))
                              .run("SELECT DISTINCT region FROM orders")
                              .scalar())
                      .isEqualTo(region));
      assertThat(queries.fail("SELECT n FROM numbers").kind()).isEqualTo(Kind.PERMISSION_DENIED);
    }
  }

  @Test
  void connectionProviderGivesTrinoTheUser() {
    try (TestDatabase trino = TestEngine.TRINO.create();
        JdbcDatabase database =
            JdbcDatabase.builder()
                .jdbcUrl(trino.url())
                .connectionProvider(
                    user ->
                        DriverManager.getConnection(trino.url() + "&sessionUser=" + user.name()))
                .build()) {
      trino.execute("CREATE VIEW me SECURITY INVOKER AS SELECT current_user AS name");
      assertThat(Queries.on(database).as(User.named("ana")).run("SELECT name FROM me").scalar())
          .isEqualTo("ana");
    }
  }

  @Test
  void failingHookStopsTheQueryAndKeepsItsMessageToItself() {
    RuntimeException bug = new IllegalStateException("password=hunter2");
    try (TestDatabase shop = Shop.create(TestEngine.H2);
        JdbcDatabase first =
            JdbcDatabase.builder()
                .jdbcUrl(shop.url())
                .onTransaction(
                    (connection, user) -> {
                      throw bug;
                    })
                .build();
        JdbcDatabase last =
            JdbcDatabase.builder()
                .jdbcUrl(shop.url())
                .beforeExecution(
                    query -> {
                      throw bug;
                    })
                .build()) {
      List<DatabaseException> failures =
          List.of(Queries.on(first).fail("SELECT 1"), Queries.on(last).fail("SELECT 1"));
      assertThat(failures)
          .extracting(DatabaseException::kind)
          .containsExactly(Kind.UNAVAILABLE, Kind.REFUSED);
      assertThat(failures)
          .allSatisfy(
              failure -> assertThat(failure).hasCause(bug).hasMessageNotContaining("hunter2"));
    }
  }
}
