package dev.nl2sql.benchmarks.load;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.QueryResult;
import dev.nl2sql.Question;
import dev.nl2sql.model.ModelReply;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Asks for a table of five million rows and for a stored value of 100 MB, in a second JVM that has
 * a heap of 256 MB and dies at the first {@link OutOfMemoryError}, caught or not.
 *
 * <p>Arguments: optionally {@code sqlite} or {@code postgresql}.
 */
public final class LargeResultsBenchmark {
  private static final String URL = "LARGE_RESULTS_URL";
  private static final long ROWS = 5_000_000;
  private static final int CELL = 100_000_000;
  private static final String ALL_ROWS = "SELECT id, label FROM readings";
  private static final String THE_CELL = "SELECT body FROM documents WHERE id = 2";

  private LargeResultsBenchmark() {}

  /** Prints how each call ended, and fails if any ended otherwise than it should. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    String url = System.getenv(URL);
    if (url != null) {
      check(url);
      return;
    }
    for (String engine : ScratchDatabase.engines(arguments)) {
      try (ScratchDatabase database = ScratchDatabase.on(engine)) {
        ScratchDatabase.execute(database.url(), statements(engine));
        System.out.println(engine);
        ProcessBuilder child =
            new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                LargeResultsBenchmark.class.getName());
        child.environment().put(URL, database.url());
        require(child.inheritIO().start().waitFor() == 0, "The second JVM failed");
      }
    }
  }

  private static List<String> statements(String engine) {
    boolean sqlite = engine.equals(ScratchDatabase.SQLITE);
    return List.of(
        "CREATE " + (sqlite ? "" : "UNLOGGED") + " TABLE readings (id INTEGER, label TEXT)",
        "INSERT INTO readings WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 4999)"
            + " SELECT 5000 * a.i + b.i + 1, 'Reading number ' || b.i FROM n a, n b WHERE a.i < "
            + ROWS / 5_000,
        "CREATE TABLE documents (id INTEGER PRIMARY KEY, body TEXT)",
        "INSERT INTO documents VALUES (1, 'short'), (2, "
            + (sqlite ? "hex(zeroblob(" + CELL / 2 + "))" : "repeat('x', " + CELL + ")")
            + ")");
  }

  private static void check(String url) {
    AtomicReference<String> reply = new AtomicReference<>("");
    try (HikariDataSource pool = ScratchDatabase.pool(url, 1);
        Nl2Sql nl2sql =
            Nl2Sql.builder()
                .dataSource(pool)
                .environment(Map.of())
                .effort(Effort.FAST)
                .limits(Limits.defaults().withTimeout(Duration.ofMinutes(10)))
                .model(request -> ModelReply.of(requireNonNull(reply.get())))
                .build()) {
      reply.set(ALL_ROWS);
      Question everything = Question.of("Show every reading");
      truncated("ask, five million rows", nl2sql.ask(everything));
      Limits anyRows = Limits.defaults().withMaxRows(Integer.MAX_VALUE);
      truncated("the same with no limit on rows", nl2sql.ask(everything.withLimits(anyRows)));
      reply.set(THE_CELL);
      refused("ask, a 100 MB cell", nl2sql.ask("Show the second document"));
      truncated(
          "run, a short cell and then that", nl2sql.run("SELECT body FROM documents ORDER BY id"));
      refused("stream, a 100 MB cell", nl2sql.stream(THE_CELL, row -> {}));

      LongSummaryStatistics ids = new LongSummaryStatistics();
      Answer export =
          nl2sql.stream(
              ALL_ROWS, row -> ids.accept(((Number) requireNonNull(row.get(0))).longValue()));
      print(
          "stream, five million rows",
          String.format(Locale.ROOT, "%,d rows", ids.getCount()),
          export);
      require(export.status() == Answer.Status.ANSWERED, export);
      require(ids.getCount() == ROWS && ids.getSum() == ROWS * (ROWS + 1) / 2, ids);
    }
  }

  private static void truncated(String call, Answer answer) {
    require(answer.result().filter(QueryResult::isTruncated).isPresent(), answer);
    require(answer.toJson().contains("\"truncated\":true"), answer);
    int rows = answer.result().orElseThrow().rows().size();
    print(call, String.format(Locale.ROOT, "truncated after %,d", rows), answer);
  }

  private static void refused(String call, Answer answer) {
    ProblemCode code = answer.problem().orElseThrow().code();
    require(code.equals(ProblemCode.RESULT_TOO_LARGE), answer);
    print(call, code.name(), answer);
  }

  private static void print(String call, String outcome, Answer answer) {
    System.out.printf(
        Locale.ROOT, "  %-33s %-26s %,7d ms%n", call, outcome, answer.duration().toMillis());
  }

  private static void require(boolean condition, Object otherwise) {
    if (!condition) {
      throw new IllegalStateException(otherwise.toString());
    }
  }
}
