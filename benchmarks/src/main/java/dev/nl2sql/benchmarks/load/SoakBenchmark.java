package dev.nl2sql.benchmarks.load;

import com.zaxxer.hikari.HikariDataSource;
import dev.nl2sql.Budget;
import dev.nl2sql.Effort;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.User;
import dev.nl2sql.benchmarks.data.Rows;
import dev.nl2sql.jdbc.JdbcDatabase;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Two hundred askers share one instance and ten connections while the model fails and stalls,
 * queries stall, callers cancel and the database restarts. It starts a PostgreSQL of its own, and
 * exits with 1 unless every call ends as it should and all that was taken is given back.
 *
 * <p>Arguments: optionally {@code questions=N}, by default 20,000.
 */
public final class SoakBenchmark {
  private static final int CONNECTIONS = 10;
  private static final int PER_TENANT = 3;
  private static final int CACHE_ENTRIES = 1_000;
  private static final Duration RECOVERY = Duration.ofSeconds(5);

  /** Room for the classes, call sites and statement caches that only rare paths fill. */
  private static final long HEAP_TOLERANCE = 2 << 20;

  private final OwnPostgres server;
  private final HikariDataSource pool;
  private final List<String> faults = new ArrayList<>();

  private SoakBenchmark(OwnPostgres server, HikariDataSource pool) {
    this.server = server;
    this.pool = pool;
  }

  /** Prints how the calls ended, what was left behind, and every fault. */
  public static void main(String[] arguments) throws Exception {
    int each = Options.number(arguments, "questions").orElse(20_000) / Asker.COUNT;
    List<String> faults;
    try (OwnPostgres server = new OwnPostgres()) {
      String password = UUID.randomUUID().toString();
      ScratchDatabase.execute(server.url(), Asker.schema(password));
      String url = server.url().replaceFirst("\\?.*", "?user=soak&password=" + password);
      try (HikariDataSource pool = ScratchDatabase.pool(url, CONNECTIONS)) {
        faults = new SoakBenchmark(server, pool).run(each);
      }
    }
    faults.stream().limit(20).forEach(fault -> System.out.println("FAULT " + fault));
    System.out.println(faults.size() + " faults");
    System.exit(faults.isEmpty() ? 0 : 1);
  }

  private List<String> run(int each) throws Exception {
    Set<Thread> threadsBefore = threads();
    withInstance(nl2sql -> warmUp(new Soak(nl2sql)));
    long heapBefore = heap();
    withInstance(
        nl2sql -> {
          soak(new Soak(nl2sql), each);
          checkConnections();
          System.out.printf(Locale.ROOT, "Heap with the instance open: %.1f MB%n", heap() / 1e6);
        });
    Set<Thread> left = threads();
    left.removeAll(threadsBefore);
    System.out.println("Threads left after close(): " + left.size());
    check(left.isEmpty(), "Threads are left: " + left);
    long heapAfter = heap();
    System.out.printf(
        Locale.ROOT,
        "Heap before: %.1f MB; after close(): %.1f MB%n",
        heapBefore / 1e6,
        heapAfter / 1e6);
    check(heapAfter - heapBefore < HEAP_TOLERANCE, "The heap grew");
    return faults;
  }

  private interface Use {
    void of(Nl2Sql nl2sql) throws Exception;
  }

  private void withInstance(Use use) throws Exception {
    try (JdbcDatabase database =
            JdbcDatabase.builder().dataSource(pool).onTransaction(SoakBenchmark::identify).build();
        Nl2Sql nl2sql =
            Nl2Sql.builder()
                .database(database)
                .environment(Map.of())
                .model(Mishap::reply)
                .effort(Effort.FAST)
                .policy(Asker::permissions)
                .allowFunctions("pg_sleep")
                .budget(Budget.defaults().withDeadline(Soak.DEADLINE))
                .limits(Limits.defaults().withTimeout(Duration.ofSeconds(8)))
                .maxConcurrentQueries(CONNECTIONS)
                .maxConcurrentQueriesPerTenant(PER_TENANT)
                .sqlCache(CACHE_ENTRIES)
                .build()) {
      use.of(nl2sql);
    }
  }

  private static void identify(Connection connection, User user) throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement("SELECT set_config('app.asker', ?, true)")) {
      statement.setString(1, user.name());
      statement.execute();
    }
  }

  /** Loads the classes, so that the heap before and after can be compared. */
  private void warmUp(Soak soak) throws InterruptedException {
    soak.await(soak.start(1));
    faults.addAll(soak.faults);
  }

  private void soak(Soak soak, int each) throws InterruptedException, IOException {
    int questions = each * Asker.COUNT;
    long start = System.nanoTime();
    List<Thread> askers = soak.start(each);
    while (soak.finished.get() < questions / 3 && soak.faults.isEmpty()) {
      Thread.sleep(10);
    }
    soak.outageEnds = System.nanoTime() + Duration.ofHours(1).toNanos();
    server.restart();
    soak.outageEnds = System.nanoTime() + RECOVERY.toNanos();
    int rightBefore = soak.count(Mishap.NONE, "right");
    soak.await(askers);

    soak.outcomes.forEach(
        (outcome, count) -> System.out.printf(Locale.ROOT, "%s %,7d%n", outcome, count));
    System.out.printf(
        Locale.ROOT,
        "%,d questions in %d s; the longest took %,d ms of %,d; %,d answers from the cache%n"
            + "%,d rows compared; %,d stored values seen in prompts%n",
        soak.finished.get(),
        Duration.ofNanos(System.nanoTime() - start).toSeconds(),
        soak.longest.get(),
        Soak.DEADLINE.toMillis(),
        soak.fromCache.sum(),
        soak.rows.sum(),
        soak.marksInPrompts.sum());
    faults.addAll(soak.faults);
    check(soak.finished.get() == questions, "Not every call returned");
    // Failing every call with a typed problem would otherwise pass.
    check(soak.count(Mishap.NONE, "right") > 0.75 * questions, "Too few questions were answered");
    check(soak.count(Mishap.NONE, "right") > rightBefore, "None was answered after the restart");
    check(soak.marksInPrompts.sum() > 0, "No prompt had values, so none could have leaked");
  }

  /** Holds all the pool's connections at once, which only works if each came back. */
  private void checkConnections() throws SQLException {
    int borrowed = pool.getHikariPoolMXBean().getActiveConnections();
    List<Connection> all = new ArrayList<>();
    try (Connection admin = DriverManager.getConnection(server.url())) {
      for (int i = borrowed; i < CONNECTIONS; i++) {
        Connection connection = pool.getConnection();
        all.add(connection);
        check(
            Rows.of(connection, "SELECT 1 FROM tickets").isEmpty(),
            "A connection still speaks for a user");
      }
      var sessions = Rows.of(admin, "SELECT state FROM pg_stat_activity WHERE usename = 'soak'");
      System.out.printf(
          "Connections still borrowed: %d; sessions on the server: %d%n",
          borrowed, sessions.size());
      check(borrowed == 0, "Connections were not given back");
      check(
          sessions.equals(Collections.nCopies(CONNECTIONS, List.of("idle"))),
          "The server has these sessions: " + sessions);
    } finally {
      for (Connection connection : all) {
        connection.close();
      }
    }
  }

  /** The live threads, but for those of the pool, the driver and the JDK's child processes. */
  private static Set<Thread> threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(
            thread -> !thread.getName().matches("(HikariPool|PostgreSQL-JDBC|process reaper).*"))
        .collect(Collectors.toCollection(HashSet::new));
  }

  private static long heap() {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    long least = Long.MAX_VALUE;
    for (int i = 0; i < 5; i++) {
      memory.gc();
      least = Math.min(least, memory.getHeapMemoryUsage().getUsed());
    }
    return least;
  }

  private void check(boolean condition, String otherwise) {
    if (!condition) {
      faults.add(otherwise);
    }
  }
}
