package dev.nl2sql.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.database.Database;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.database.DatabaseProvider;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class OpeningTest {
  private static final String PASSWORD = "s3cr3t-Pa55";

  @TempDir Path folder;

  /** Returns the one sentence that a URL is refused with. */
  private static String refusal(String url) {
    ConfigurationException failure =
        catchThrowableOfType(
            ConfigurationException.class, () -> JdbcDatabase.builder().jdbcUrl(url).build());
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).doesNotContain(PASSWORD);
    assertThat(failure.getMessage()).doesNotContain("\n", "Exception").endsWith(".");
    return failure.getMessage();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:sqlite:", "jdbc:sqlite:file:", "jdbc:duckdb:", "jdbc:h2:"})
  void fileThatDoesNotExistIsNotCreated(String prefix) {
    assertThat(refusal(prefix + folder.resolve("shop"))).contains("shop", "does not exist");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"jdbc:sqlite:", "jdbc:duckdb:"})
  void fileThatIsNoDatabaseIsSaidToBeNone(String prefix) throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.db"), "Dear diary,\n".repeat(2_000));
    assertThat(refusal(prefix + notes)).contains("notes.db", "is not a database");
    assertThat(refusal(prefix + folder)).contains("is a folder");
  }

  @Test
  void missingDriverAndMalformedUrlAreToldApart() {
    assertThat(refusal("jdbc:nosuch://me:" + PASSWORD + "@127.0.0.1/shop"))
        .contains("No JDBC driver for jdbc:nosuch:", "class path");
    assertThat(refusal("postgres://me:" + PASSWORD + "@127.0.0.1/shop")).contains("not a JDBC URL");
    assertThat(refusal("jdbc:postgresql://127.0.0.1:port/shop?password=" + PASSWORD))
        .contains("cannot read the URL");
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgresql", "mariadb", "mysql", "trino"})
  void unreachableServerIsNamed(String scheme) throws IOException {
    // Bound but not listening: the port is ours, and refuses connections.
    try (Socket reserved = new Socket()) {
      reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String address = "jdbc:" + scheme + "://127.0.0.1:" + reserved.getLocalPort() + "/shop";
      assertThat(
              refusal(
                  address + "?user=me" + (scheme.equals("trino") ? "" : "&password=" + PASSWORD)))
          .startsWith("Cannot reach " + address + ";");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL", "MARIADB"})
  void wrongPasswordIsNamedButNotShown(TestEngine engine) {
    try (TestDatabase database = engine.create()) {
      String url =
          engine == TestEngine.H2
              ? database.url() + ";PASSWORD=" + PASSWORD
              : database.url().replaceFirst("password=\\w+", "password=" + PASSWORD);
      assertThat(refusal(url)).contains("check the user name and password");
    }
  }

  @Test
  void prestoAndMysqlUrlsUseARelatedDriver() {
    try (TestDatabase trino = TestEngine.TRINO.create();
        TestDatabase mariadb = TestEngine.MARIADB.create();
        JdbcDatabase presto = open(trino.url().replace("jdbc:trino:", "jdbc:presto:"));
        JdbcDatabase mysql = open(mariadb.url().replace("jdbc:mariadb:", "jdbc:mysql:"))) {
      assertThat(presto.dialect().name()).isEqualTo("trino");
      assertThat(mysql.dialect().name()).isEqualTo("mariadb");
    }
  }

  @Test
  void inMemoryDatabaseLivesUntilClosedAndIsFoundByServiceLoader() {
    DatabaseProvider provider =
        ServiceLoader.load(DatabaseProvider.class).findFirst().orElseThrow();
    String url = "jdbc:h2:mem:opening;INIT=CREATE TABLE t AS SELECT 4 AS n";
    for (int i = 0; i < 2; i++) {
      try (Database database = provider.open(url, new Properties())) {
        assertThat(Queries.on(database).run("SELECT n FROM t").scalar()).isEqualTo(4L);
      }
    }
  }

  @Test
  void connectionIsKeptBetweenQueriesAndReplacedWhenTheServerDropsIt() throws SQLException {
    String ours =
        " FROM pg_stat_activity WHERE application_name = 'nl2sql' AND datname = current_database()";
    try (TestDatabase shop = Shop.create(TestEngine.POSTGRESQL);
        Connection admin = shop.connect();
        JdbcDatabase database = open(shop.url())) {
      var before = SessionState.texts(admin, "SELECT pid" + ours);
      Queries queries = Queries.on(database);
      queries.run("SELECT count(*) FROM orders");
      assertThat(SessionState.texts(admin, "SELECT pid" + ours)).hasSize(1).isEqualTo(before);

      SessionState.texts(admin, "SELECT pg_terminate_backend(pid, 5000)" + ours);
      assertThat(queries.run("SELECT count(*) FROM orders").scalar()).isEqualTo(4L);
    }
  }

  @Test
  void closingStopsQueriesAndLeavesNoThreadOrConnection() throws Exception {
    try (TestDatabase shop = Shop.create(TestEngine.H2);
        Connection admin = shop.connect()) {
      CountDownLatch started = new CountDownLatch(1);
      ExecutionHook signal =
          query -> {
            started.countDown();
            return Optional.empty();
          };
      JdbcDatabase database =
          JdbcDatabase.builder().jdbcUrl(shop.url()).beforeExecution(signal).build();
      Queries queries = Queries.on(database);
      CompletableFuture<DatabaseException> running =
          CompletableFuture.supplyAsync(() -> queries.fail(Shop.RUNAWAY));
      started.await();
      database.close();

      assertThat(running.get().kind()).isEqualTo(Kind.UNAVAILABLE);
      assertThat(queries.fail("SELECT 1").kind()).isEqualTo(Kind.UNAVAILABLE);
      assertThat(SessionState.texts(admin, "SELECT count(*) FROM information_schema.sessions"))
          .containsExactly("1");
      assertThat(Thread.getAllStackTraces().keySet())
          .noneMatch(thread -> thread.getName().startsWith("nl2sql"));
    }
  }

  private static JdbcDatabase open(String url) {
    return JdbcDatabase.builder().jdbcUrl(url).build();
  }
}
