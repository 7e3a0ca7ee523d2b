package dev.nl2sql.jdbc;

import static dev.nl2sql.jdbc.Queries.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.zaxxer.hikari.HikariDataSource;
import dev.nl2sql.Cancellation;
import dev.nl2sql.Limits;
import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.database.QueryRequest;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.sql.Catalog;
import dev.nl2sql.sql.Column;
import dev.nl2sql.sql.ForeignKey;
import dev.nl2sql.sql.Permissions;
import dev.nl2sql.sql.Table;
import dev.nl2sql.sql.TableRule;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What every engine promises, on the application's pool of one connection. */
@ParameterizedClass
@EnumSource(TestEngine.class)
@Timeout(value = 90, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EngineContractTest {
  private static final String COUNT = "SELECT count(*) FROM orders";

  private static TestDatabase shop;
  private static HikariDataSource pool;
  private static Queries queries;
  private static SessionState asFound;

  private final TestEngine engine;

  EngineContractTest(TestEngine engine) {
    this.engine = engine;
  }

  @BeforeParameterizedClassInvocation
  static void openShop(TestEngine engine) throws SQLException {
    shop = Shop.create(engine);
    pool = shop.dataSource(1);
    asFound = SessionState.of(engine, pool);
    queries = Queries.on(onPool().build());
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  static void closeShop() {
    if (shop != null) {
      queries.database().close();
      shop.close();
      shop = null;
    }
  }

  @AfterEach
  void theSameConnectionIsBackAsItWasFoundAndNothingStillRuns() throws Exception {
    assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    assertThat(SessionState.of(engine, pool)).isEqualTo(asFound);
    SessionState.awaitNoRunaway(shop);
  }

  private static JdbcDatabase.Builder onPool() {
    return JdbcDatabase.builder().dataSource(pool);
  }

  @Test
  void knowsItsDialectAndVersion() {
    assertThat(queries.database().dialect().name()).isEqualToIgnoringCase(engine.name());
    assertThat(queries.database().product()).matches("(?i)" + engine + " \\d[\\d.]*");
  }

  @Test
  void catalogHasViewsCommentsAndCompositeKeys() {
    Catalog catalog = queries.guard().catalog();
    assertThat(names(catalog)).containsExactly("east_orders", "items", "numbers", "orders");
    assertThat(catalog.searchPath()).containsExactly(shop.schema());
    assertThat(catalog.tables())
        .extracting(Table::isView)
        .containsExactly(true, false, false, false);

    Table orders = catalog.find("orders").get(0);
    assertThat(orders.columns())
        .extracting(Column::kind)
        .containsExactly(
            Column.Kind.INTEGER, Column.Kind.INTEGER, Column.Kind.TEXT, Column.Kind.TEXT);
    if (engine != TestEngine.SQLITE) {
      assertThat(orders.comment()).isEqualTo("订单");
      assertThat(orders.column("region").orElseThrow().comment()).isEqualTo("Sales area");
    }
    if (engine != TestEngine.TRINO) {
      assertThat(lower(orders.primaryKey())).containsExactly("shop", "id");
      List<ForeignKey> keys = catalog.find("items").get(0).foreignKeys();
      assertThat(keys).extracting(ForeignKey::target).containsExactly(orders.name());
      assertThat(lower(keys.get(0).columns())).containsExactly("shop", "order_id");
      assertThat(keys.get(0).targetColumns()).isEqualTo(orders.primaryKey());
    }
  }

  @Test
  void patternsNarrowTheCatalogAndDropKeysToWhatIsLeftOut() {
    try (JdbcDatabase narrow = onPool().include("*ORDERS", "items").exclude("orders").build()) {
      Catalog catalog = narrow.readCatalog();
      assertThat(names(catalog)).containsExactly("east_orders", "items");
      assertThat(catalog.find("items").get(0).foreignKeys()).isEmpty();
    }
  }

  @Test
  void rowLimitKeepsOrderAndDuplicateNames() {
    String sql =
        "WITH x AS (SELECT id, shop FROM orders) SELECT a.id, a.id FROM x a ORDER BY 1 DESC; -- all";
    queries.database().dryRun(queries.request(sql));
    QueryResult cut = queries.within(Limits.defaults().withMaxRows(2)).run(sql);
    assertThat(cut.rows()).containsExactly(List.of(13L, 13L), List.of(12L, 12L));
    assertThat(lower(cut.columns().stream().map(ResultColumn::name).toList()))
        .containsExactly("id", "id");
    assertThat(cut.isTruncated()).isTrue();
    assertThat(queries.within(Limits.defaults().withMaxRows(4)).run(sql).isTruncated()).isFalse();
  }

  @Test
  void endlessResultIsCutEvenWhenItsOwnLimitIsHuge() {
    QueryResult result = queries.run(Shop.ENDLESS + " LIMIT 2000000000");
    assertThat(result.rows()).hasSize(1_000);
    assertThat(result.isTruncated()).isTrue();
  }

  @Test
  void byteLimitCutsAtAWholeRowAndRefusesAFirstRowThatDoesNotFit() {
    Queries small = queries.within(Limits.defaults().withMaxBytes(100_000));
    String sql = "SELECT " + Shop.filler(engine, "30000 + n") + " FROM numbers WHERE n < 9";
    QueryResult cut = small.run(sql);
    assertThat(cut.rows()).hasSizeBetween(1, 3);
    assertThat(cut.isTruncated()).isTrue();
    assertThat(small.fail(sql.replace("30000", "900000")).kind()).isEqualTo(Kind.TOO_LARGE);
  }

  @Test
  void exportIgnoresTheRowLimitAndCountsBytesPerRow() {
    AtomicLong sum = new AtomicLong();
    QueryRequest request =
        queries
            .within(Limits.defaults().withMaxRows(1).withMaxBytes(10_000))
            .request("SELECT a.n FROM numbers a, numbers b WHERE b.n < 20");
    assertThat(queries.database().stream(request, row -> sum.addAndGet((Long) row.get(0))))
        .isEqualTo(20_000);
    assertThat(sum).hasValue(20 * 499_500);
  }

  @Test
  void handlersExceptionEndsTheExportAndReachesTheCaller() {
    RuntimeException enough = new IllegalStateException("disk full");
    QueryRequest request = queries.request(Shop.ENDLESS);
    assertThatThrownBy(
            () ->
                queries.database().stream(
                    request,
                    row -> {
                      throw enough;
                    }))
        .isSameAs(enough);
  }

  @Test
  void timeoutStopsTheQuery() {
    Queries hurried = queries.within(Limits.defaults().withTimeout(Duration.ofMillis(500)));
    assertThat(hurried.fail(Shop.RUNAWAY).kind()).isEqualTo(Kind.TIMEOUT);
    QueryRequest export = hurried.request(Shop.ENDLESS);
    assertThat(failureOf(() -> queries.database().stream(export, row -> {})).kind())
        .isEqualTo(Kind.TIMEOUT);
  }

  @Test
  void cancellationStopsTheQuery() {
    Cancellation cancellation = new Cancellation();
    QueryRequest request = queries.request(Shop.RUNAWAY, cancellation);
    soon(cancellation::cancel);
    assertThat(failureOf(() -> queries.database().execute(request)).kind())
        .isEqualTo(Kind.CANCELLED);
  }

  @Test
  void interruptStopsTheQueryAndStaysSet() {
    QueryRequest request = queries.request(Shop.RUNAWAY);
    soon(Thread.currentThread()::interrupt);
    DatabaseException failure = failureOf(() -> queries.database().execute(request));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(failure.kind()).isEqualTo(Kind.CANCELLED);
  }

  @Test
  void dryRunFindsAWrongQueryAndRunsNothing() {
    queries.database().dryRun(queries.request(Shop.RUNAWAY));
    QueryRequest wrong = queries.request("SELECT id FROM orders WHERE abs(id, 1, 2) = 1");
    DatabaseException failure = failureOf(() -> queries.database().dryRun(wrong));
    assertThat(failure.kind()).isEqualTo(Kind.INVALID_QUERY);
    assertThat(failure.getMessage()).doesNotContain("\n").isNotBlank();
  }

  @Test
  void writeThatGetsPastTheGuardChangesNothing() {
    List<String> writes = new ArrayList<>();
    TransactionHook vandal =
        (connection, user) -> {
          try (Statement statement = connection.createStatement()) {
            statement.execute("INSERT INTO orders VALUES (99, 9, 'x', 'x')");
            writes.add("accepted");
          }
        };
    try (JdbcDatabase hooked = onPool().onTransaction(vandal).build()) {
      if (engine == TestEngine.H2) {
        queries.through(hooked).run(COUNT); // H2 can only roll it back.
      } else {
        assertThat(queries.through(hooked).fail(COUNT).getCause())
            .hasMessageFindingMatch("(?i)read.?only");
        assertThat(writes).isEmpty();
      }
    }
    assertThat(queries.run(COUNT).scalar()).isEqualTo(4L);
  }

  @Test
  void hookSeesTheFinalSqlAndThePlanAndCanRefuse() {
    List<String> seen = new ArrayList<>();
    List<PlanEstimate> plans = new ArrayList<>();
    ExecutionHook hook =
        query -> {
          seen.add(query.sql());
          plans.add(query.estimate());
          return Optional.of("Too costly.");
        };
    try (JdbcDatabase hooked = onPool().beforeExecution(hook).build()) {
      DatabaseException failure =
          queries.through(hooked).under(eastOnly()).fail(Shop.RUNAWAY + ", orders");
      assertThat(failure.kind()).isEqualTo(Kind.REFUSED);
      assertThat(failure).hasMessage("Too costly.");
    }
    assertThat(seen).singleElement().asString().contains("'east'");
    assertThat(plans.get(0).plan()).isNotBlank();
    if (engine != TestEngine.SQLITE && engine != TestEngine.H2) {
      assertThat(plans.get(0).rows().orElseThrow()).isGreaterThan(500);
    }
  }

  @Test
  void errorsHoldNothingOfThePermissions() {
    Queries restricted = queries.under(eastOnly());
    assertAll(
        List.of(
                Shop.overflow(engine, "orders"),
                "SELECT id FROM orders WHERE abs(note, 1, 2) = 1",
                "SELECT id FROM orders WHERE sum(id) > 1")
            .stream()
            .map(
                sql ->
                    () -> {
                      DatabaseException failure = restricted.fail(sql);
                      assertThat(failure.kind()).isEqualTo(Kind.INVALID_QUERY);
                      assertThat(failure.getMessage().toLowerCase(Locale.ROOT))
                          .doesNotContain("east", "region", "redacted", "classified");
                    }));
  }

  @Test
  void waitingForABusyPoolEndsAtTheTimeout() throws SQLException {
    try (Connection taken = pool.getConnection()) {
      Queries hurried = queries.within(Limits.defaults().withTimeout(Duration.ofMillis(100)));
      assertThat(hurried.fail(COUNT).kind()).isEqualTo(Kind.TIMEOUT);
      assertThat(Thread.currentThread().isInterrupted()).isFalse();
      assertThat(taken.isClosed()).isFalse();
    }
  }

  @Test
  void deadConnectionIsReplaced() {
    List<Connection> given = new ArrayList<>();
    ConnectionProvider firstIsDead =
        user -> {
          given.add(shop.connect());
          given.get(0).close();
          return given.get(given.size() - 1);
        };
    try (JdbcDatabase flaky = onPool().connectionProvider(firstIsDead).build()) {
      assertThat(queries.through(flaky).run(COUNT).scalar()).isEqualTo(4L);
    }
    assertThat(given).hasSize(2).allSatisfy(used -> assertThat(used.isClosed()).isTrue());
  }

  @Test
  void worksOnAPoolThatHasAutoCommitOff() {
    try (HikariDataSource manual = shop.dataSource(1)) {
      manual.setAutoCommit(false);
      try (JdbcDatabase database = JdbcDatabase.builder().dataSource(manual).build()) {
        assertThat(queries.through(database).run(COUNT).scalar()).isEqualTo(4L);
        assertThat(queries.through(database).run(COUNT).scalar()).isEqualTo(4L);
      }
    }
  }

  private static Permissions eastOnly() {
    TableRule orders =
        TableRule.allow("orders").withFilter("region = 'east'").masking("note", "'redacted'");
    return Permissions.builder().role("east", List.of(orders, TableRule.allow("numbers"))).build();
  }

  private static void soon(Runnable action) {
    CompletableFuture.delayedExecutor(400, TimeUnit.MILLISECONDS).execute(action);
  }

  private static List<String> names(Catalog catalog) {
    return lower(catalog.tables().stream().map(table -> table.name().name()).toList());
  }

  private static List<String> lower(List<String> names) {
    return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }
}
