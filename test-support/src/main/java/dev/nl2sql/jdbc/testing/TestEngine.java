package dev.nl2sql.jdbc.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The engines that the tests run on. The last three are servers, which {@code scripts/test-servers}
 * starts and names in {@code NL2SQL_TEST_<ENGINE>_URL}.
 */
public enum TestEngine {
  SQLITE,
  H2,
  DUCKDB,
  POSTGRESQL,
  MARIADB,
  TRINO;

  /**
   * Creates an empty database that no other test uses. If the engine's server is not running, the
   * calling test is skipped, or fails when {@code NL2SQL_TEST_SERVERS} is {@code required}.
   */
  public TestDatabase create() {
    String name = "t" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
    return switch (this) {
      case SQLITE -> inFile("jdbc:sqlite:", name + ".db", "");
      case DUCKDB -> inFile("jdbc:duckdb:", name + ".duckdb", "main");
      case H2 -> inMemory(name);
      case POSTGRESQL -> onServer("DATABASE", name, "public", " WITH (FORCE)");
      case MARIADB -> onServer("DATABASE", name, name, "");
      case TRINO -> onServer("SCHEMA", name, name, " CASCADE");
    };
  }

  private TestDatabase inMemory(String name) {
    String url = "jdbc:h2:mem:" + name;
    TestDatabase.run(url + ";DB_CLOSE_DELAY=-1");
    return new TestDatabase(this, url, "PUBLIC", () -> TestDatabase.run(url, "SHUTDOWN"));
  }

  private TestDatabase inFile(String prefix, String file, String schema) {
    try {
      Path folder = Files.createTempDirectory("nl2sql-test");
      String url = prefix + folder.resolve(file);
      TestDatabase.run(url);
      return new TestDatabase(this, url, schema, () -> delete(folder));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private TestDatabase onServer(String kind, String name, String schema, String dropOption) {
    String server = serverUrl();
    TestDatabase.run(server, "CREATE " + kind + " " + name);
    if (this == POSTGRESQL) {
      // It hears no cancel while it compiles a costly query, which takes seconds on a busy machine.
      TestDatabase.run(server, "ALTER DATABASE " + name + " SET jit = off");
    }
    // Trino's list of queries does not show their schema, but does show their source.
    String source = this == TRINO ? "&source=" + name : "";
    return new TestDatabase(
        this,
        server.replaceFirst("/\\w*\\?", "/" + name + "?") + source,
        schema,
        () -> TestDatabase.run(server, "DROP " + kind + " " + name + dropOption));
  }

  private String serverUrl() {
    String variable = "NL2SQL_TEST_" + name() + "_URL";
    String url = System.getenv().getOrDefault(variable, "");
    String advice = variable + " is not set; see scripts/test-servers";
    if (url.isEmpty() && "required".equals(System.getenv("NL2SQL_TEST_SERVERS"))) {
      throw new AssertionError(advice);
    }
    assumeTrue(!url.isEmpty(), advice);
    return url;
  }

  private static void delete(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
