package dev.nl2sql.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.nl2sql.Limits;
import dev.nl2sql.database.DatabaseException;
import dev.nl2sql.database.DatabaseException.Kind;
import dev.nl2sql.jdbc.testing.TestDatabase;
import dev.nl2sql.jdbc.testing.TestEngine;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs in a second JVM whose heap is smaller than the results, on the application's own pool. */
class SmallHeapTest {
  @ParameterizedTest
  @EnumSource
  void resultsLargerThanTheHeapAreCutRefusedOrStreamed(TestEngine engine) throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName(),
                skipUnlessRunning(engine).name())
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
  }

  private static TestEngine skipUnlessRunning(TestEngine engine) {
    engine.create().close();
    return engine;
  }

  public static void main(String[] arguments) {
    TestEngine engine = TestEngine.valueOf(arguments[0]);
    try (TestDatabase shop = Shop.create(engine);
        HikariDataSource pool = shop.dataSource(1);
        JdbcDatabase database = JdbcDatabase.builder().dataSource(pool).build()) {
      Queries queries =
          Queries.on(database).within(Limits.defaults().withTimeout(Duration.ofMinutes(2)));

      String export =
          "SELECT "
              + Shop.filler(engine, "400 + b.n")
              + " FROM numbers a, numbers b WHERE b.n < 150";
      assertThat(database.stream(queries.request(export), row -> {})).isEqualTo(150_000);

      Queries modest = queries.within(queries.limits().withMaxBytes(1 << 20));
      String wide = "SELECT " + Shop.filler(engine, "100000 + n") + " FROM numbers";
      assertThat(modest.run(wide).isTruncated()).isTrue();

      // Trino makes no such value, and an embedded H2 makes it in our heap.
      if (engine != TestEngine.TRINO && engine != TestEngine.H2) {
        String huge =
            "SELECT " + Shop.filler(engine, "100000000 + n") + " FROM numbers WHERE n = 0";
        DatabaseException failure = queries.fail(huge);
        assertThat(failure.kind()).as("%s", failure.getCause()).isEqualTo(Kind.TOO_LARGE);
      }
      assertThat(queries.run("SELECT count(*) FROM orders").scalar()).isEqualTo(4L);
    }
  }
}
