package dev.nl2sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.Limits;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.database.QueryRequest;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.Dialect;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.RequiredFilter;
import dev.nl2sql.sql.SqlGuard;
import dev.nl2sql.sql.TableName;
import dev.nl2sql.sql.TableRule;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EngineQuirksTest {
  private static JdbcDatabase open(TestDatabase database) {
    return JdbcDatabase.builder().jdbcUrl(database.url()).build();
  }

  @Test
  void postgresCatalogHasMaterializedViewsParentsOfPartitionsAndNativeTypes() {
    try (TestDatabase postgres = TestEngine.POSTGRESQL.create();
        JdbcDatabase database = open(postgres)) {
      postgres.execute(
          "CREATE TABLE events (id INT PRIMARY KEY, body JSONB) PARTITION BY HASH (id)",
          "CREATE TABLE events_0 PARTITION OF events FOR VALUES WITH (MODULUS 1, REMAINDER 0)",
          "CREATE TABLE \"Tag\" (\"eventId\" INT REFERENCES events)",
          "INSERT INTO events VALUES (1, '{\"kind\": \"click\"}')",
          "CREATE MATERIALIZED VIEW totals AS SELECT count(*) AS n FROM events");
      Queries queries = Queries.on(database);
      Catalog catalog = queries.guard().catalog();
      assertThat(catalog.tables())
          .extracting(table -> table.name().name())
          .containsExactly("Tag", "events", "totals");
      assertThat(catalog.find("Tag").get(0).foreignKeys())
          .containsExactly(
              new ForeignKey(List.of("eventId"), new TableName("public", "events"), List.of("id")));
      assertThat(catalog.find("events").get(0).columns())
          .extracting(Column::type)
          .containsExactly("integer", "jsonb");
      assertThat(queries.run("SELECT body->>'kind', n FROM events, totals").rows())
          .containsExactly(List.of("click", 1L));
    }
  }

  @Test
  void postgresTablesThatInheritAreFoldedIfPartitionsAndOtherwiseKeepTheirParentsRules() {
    try (TestDatabase postgres = TestEngine.POSTGRESQL.create();
        JdbcDatabase database = open(postgres)) {
      postgres.execute(
          "CREATE TABLE shop (id INT PRIMARY KEY)",
          "CREATE TABLE pay (shop INT, yr INT, card TEXT)",
          "CREATE TABLE pay_07 (CHECK (yr = 7), FOREIGN KEY (shop) REFERENCES shop) INHERITS (pay)",
          "CREATE TABLE refund (reason TEXT) INHERITS (pay_07)",
          "INSERT INTO shop VALUES (1), (2)",
          "INSERT INTO pay_07 VALUES (1, 7, 'a'), (2, 7, 'b')",
          "INSERT INTO refund VALUES (1, 7, 'c', 'late'), (2, 7, 'd', 'broken')");
      Catalog catalog = database.readCatalog();
      assertThat(catalog.tables())
          .extracting(table -> table.name().name())
          .containsExactly("pay", "refund", "shop");
      assertThat(catalog.find("pay").get(0).foreignKeys())
          .containsExactly(
              new ForeignKey(List.of("shop"), new TableName("public", "shop"), List.of("id")));
      Queries clerk =
          Queries.on(database)
              .under(
                  Permissions.builder()
                      .role(
                          "clerk",
                          List.of(
                              TableRule.allow("*"),
                              TableRule.allow("pay").withFilter("pay.shop = 1").hiding("card")))
                      .build());
      assertThat(clerk.run("SELECT * FROM refund").rows()).containsExactly(List.of(1L, 7L, "late"));
      assertThat(clerk.run("SELECT count(*) FROM pay").scalar()).isEqualTo(2L);
    }
  }

  @Test
  void postgresTableWithTwoParentsIsNoPartitionAndNeitherParentUndoesTheOthersFilter() {
    try (TestDatabase postgres = TestEngine.POSTGRESQL.create();
        JdbcDatabase database = open(postgres)) {
      postgres.execute(
          "CREATE TABLE pay (shop INT, card TEXT)",
          "CREATE TABLE note (card TEXT, body TEXT)",
          "CREATE TABLE noted_pay (CHECK (shop > 0)) INHERITS (pay, note)");
      Catalog catalog = database.readCatalog();
      Permissions clerk =
          Permissions.builder()
              .role("clerk", List.of(TableRule.allow("*")))
              .require(RequiredFilter.on(List.of("pay"), "shop = 1"))
              .build();
      assertThatThrownBy(() -> SqlGuard.builder(database.dialect(), catalog).build().verify(clerk))
          .hasMessageContaining("can also be read through public.note");
      assertThat(catalog.find("noted_pay")).hasSize(1);
    }
  }

  @Test
  void postgresExportThatStallsAfterItsFirstRowsIsStopped() {
    try (TestDatabase postgres = TestEngine.POSTGRESQL.create();
        JdbcDatabase database = open(postgres)) {
      postgres.execute(
          "CREATE VIEW slow AS SELECT n, pg_sleep(CASE WHEN n > 1 THEN 600 ELSE 0 END)::text AS nap"
              + " FROM generate_series(1, 9) n");
      QueryRequest request =
          Queries.on(database)
              .within(Limits.defaults().withTimeout(Duration.ofHours(1)))
              .request("SELECT * FROM slow");
      Thread canceller = new Thread(request.cancellation()::cancel);
      assertThat(Queries.failureOf(() -> database.stream(request, row -> canceller.start())).kind())
          .isEqualTo(Kind.CANCELLED);
    }
  }

  @Test
  void sqliteCatalogSurvivesABrokenViewAndLooselyWrittenKeys() {
    try (TestDatabase sqlite = TestEngine.SQLITE.create();
        JdbcDatabase database = open(sqlite)) {
      sqlite.execute(
          "CREATE TABLE \"order\" (Id INTEGER PRIMARY KEY AUTOINCREMENT, twice AS (Id * 2))",
          "CREATE TABLE 库存 (a REFERENCES \"ORDER\", b REFERENCES gone (id), c REFERENCES \"order\" (nope))",
          "CREATE VIEW broken AS SELECT * FROM gone",
          "CREATE VIRTUAL TABLE search USING fts5(body)");
      Catalog catalog = database.readCatalog();
      assertThat(catalog.tables())
          .extracting(table -> table.name().name() + table.columns().size())
          .containsExactly("order2", "search1", "库存3");
      assertThat(catalog.find("库存").get(0).foreignKeys())
          .containsExactly(new ForeignKey(List.of("a"), TableName.of("order"), List.of("Id")));
    }
  }

  @Test
  void mariaDbNeverCutsAnAnswerShortInSilence() {
    try (TestDatabase mariadb = TestEngine.MARIADB.create()) {
      HikariDataSource pool = mariadb.dataSource(1);
      pool.setConnectionInitSql("SET group_concat_max_len = 10, max_recursive_iterations = 1000");
      try (JdbcDatabase database = JdbcDatabase.builder().dataSource(pool).build()) {
        String sql =
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000)"
                + " SELECT count(*), length(group_concat('x')) FROM n";
        assertThat(Queries.on(database).run(sql).rows()).containsExactly(List.of(5_000L, 9_999L));
        assertThat(Queries.on(database).fail("SELECT repeat('x', 2000000000)").kind())
            .isEqualTo(Kind.TOO_LARGE);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void sessionModesThatChangeQuotingAreSetAsideForTheQuery(TestEngine engine) throws SQLException {
    boolean postgres = engine == TestEngine.POSTGRESQL;
    try (TestDatabase server = engine.create()) {
      HikariDataSource pool = server.dataSource(1);
      pool.setConnectionInitSql(
          postgres
              ? "SET standard_conforming_strings = off"
              : "SET sql_mode = 'ORACLE,NO_BACKSLASH_ESCAPES'");
      SessionState asFound = SessionState.of(engine, pool);
      String probe = postgres ? "SELECT 'a\\tb'" : "SELECT concat(\"a\", '\\\\tb')";
      TransactionHook check =
          (connection, user) ->
              assertThat(SessionState.texts(connection, probe)).containsExactly("a\\tb");
      try (JdbcDatabase database =
          JdbcDatabase.builder().dataSource(pool).onTransaction(check).build()) {
        assertThat(Queries.on(database).run(probe).scalar()).isEqualTo("a\\tb");
      }
      assertThat(SessionState.of(engine, pool)).isEqualTo(asFound);
    }
  }

  @Test
  void h2FollowsTheDatabasesLetterCaseAndRefusesBracketQuotes() {
    String url =
        "jdbc:h2:mem:;MODE=PostgreSQL;DATABASE_TO_LOWER=TRUE;INIT=CREATE TABLE t AS SELECT 4 n";
    try (JdbcDatabase database = JdbcDatabase.builder().jdbcUrl(url).build()) {
      assertThat(Queries.on(database).run("SELECT N FROM T").scalar()).isEqualTo(4L);
    }
    assertThatThrownBy(
            () -> JdbcDatabase.builder().jdbcUrl("jdbc:h2:mem:;MODE=MSSQLServer").build())
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("use another MODE");
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void applicationsOpenTransactionIsNotRolledBack(TestEngine engine) throws SQLException {
    try (TestDatabase shop = Shop.create(engine);
        Connection busy = shop.connect();
        Statement statement = busy.createStatement();
        JdbcDatabase database =
            JdbcDatabase.builder()
                .jdbcUrl(shop.url())
                .connectionProvider(user -> shared(busy))
                .build()) {
      busy.setAutoCommit(false);
      statement.execute("DELETE FROM numbers");
      assertThat(Queries.on(database).fail("SELECT 1"))
          .hasMessageContaining("application's transactions");
      assertThat(SessionState.texts(busy, "SELECT count(*) FROM numbers")).containsExactly("0");
    }
  }

  /** Wraps a connection as a transaction manager does: closing it does nothing. */
  private static Connection shared(Connection connection) {
    return (Connection)
        Proxy.newProxyInstance(
            EngineQuirksTest.class.getClassLoader(),
            new Class<?>[] {Connection.class},
            (proxy, method, arguments) ->
                method.getName().equals("close") ? null : method.invoke(connection, arguments));
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "DUCKDB", "POSTGRESQL", "TRINO"})
  void valueThatAMaskFailsOnIsNotShown(TestEngine engine) {
    TableRule masked =
        TableRule.allow("orders").masking("note", "CAST(CAST(note AS INTEGER) AS VARCHAR(20))");
    try (TestDatabase shop = Shop.create(engine);
        JdbcDatabase database = open(shop)) {
      Queries queries = Queries.on(database);
      assertThat(queries.fail("SELECT CAST(note AS INTEGER) FROM orders"))
          .hasMessageContaining("classified");
      assertThat(
              queries
                  .under(Permissions.builder().role("masked", List.of(masked)).build())
                  .fail("SELECT note FROM orders"))
          .hasMessageNotContaining("classified")
          .hasMessageContaining("error code");
    }
  }

  @Test
  void unknownEngineGetsTheAnsiDialectAndAReadOnlySession() throws SQLException {
    String url = "jdbc:hsqldb:mem:unknown;shutdown=true";
    TransactionHook check = (connection, user) -> assertThat(connection.isReadOnly()).isTrue();
    try (Connection owner = DriverManager.getConnection(url);
        Statement statement = owner.createStatement();
        JdbcDatabase database = JdbcDatabase.builder().jdbcUrl(url).onTransaction(check).build()) {
      statement.execute("CREATE TABLE t (id INT PRIMARY KEY, amount DECIMAL(6, 2), due DATE)");
      statement.execute("INSERT INTO t VALUES (1, 1.50, DATE '2025-02-10')");
      Queries queries = Queries.on(database);
      assertThat(database.dialect().name()).isEqualTo("ansi");
      assertThat(queries.guard().catalog().tables())
          .singleElement()
          .satisfies(table -> assertThat(table.primaryKey()).containsExactly("ID"));
      database.dryRun(queries.request("SELECT * FROM t"));
      assertThat(queries.run("SELECT * FROM t").rows())
          .containsExactly(List.of(1L, new BigDecimal("1.50"), LocalDate.of(2025, 2, 10)));
    }
  }

  @Test
  void pluginBringsADialectAndLeavesTheRestToPlainJdbc() {
    EnginePlugin plugin = server -> Optional.of(Dialect.ansi().toBuilder().name("acme").build());
    TableRule filtered = TableRule.allow("orders").withFilter("region = 'east'");
    try (TestDatabase shop = Shop.create(TestEngine.H2);
        JdbcDatabase database = JdbcDatabase.builder().jdbcUrl(shop.url()).engine(plugin).build()) {
      Queries queries = Queries.on(database);
      assertThat(database.dialect().name()).isEqualTo("acme");
      assertThat(queries.guard().catalog().find("items").get(0).foreignKeys()).hasSize(1);
      assertThat(
              queries
                  .within(Limits.defaults().withMaxRows(1))
                  .run("SELECT id FROM orders")
                  .isTruncated())
          .isTrue();
      Queries hurried = queries.within(Limits.defaults().withTimeout(Duration.ofMillis(200)));
      assertThat(hurried.fail(Shop.RUNAWAY.replace("%", "/")).kind()).isEqualTo(Kind.TIMEOUT);

      // This dialect has no fence, so an error could come from a row that the user may not see.
      Queries east = queries.under(Permissions.builder().role("east", List.of(filtered)).build());
      assertThat(east.fail("SELECT CAST(region AS INTEGER) FROM orders"))
          .hasMessage("The database rejected the query with error code 22018.");
    }
  }
}
