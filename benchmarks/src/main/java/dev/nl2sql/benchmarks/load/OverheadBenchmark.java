package dev.nl2sql.benchmarks.load;

import com.zaxxer.hikari.HikariDataSource;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.experimental.rag.content.retriever.sql.SqlDatabaseContentRetriever;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.rag.query.Query;
import dev.nl2sql.Answer;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.benchmarks.data.Rows;
import dev.nl2sql.benchmarks.load.Company.Task;
import dev.nl2sql.model.ModelReply;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.parser.ParseException;

/**
 * What a question costs when the model costs nothing: {@code FAST} against langchain4j's retriever
 * and the bare query. All three take each question in turn, in rotating order, on one pool, and
 * must return equally many rows. The peer parses on a new thread, so its CPU time is that of the
 * calling thread plus that of the same parse, repeated here; starting the thread is left out.
 *
 * <p>Arguments, each optional: {@code sqlite} or {@code postgresql}; {@code tables=N}; {@code
 * questions=N}, the number that are timed.
 */
public final class OverheadBenchmark {
  private static final List<String> CONTENDERS = List.of("nl2sql", "langchain4j", "bare query");

  private static final int PEER = 1;

  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private final int questions;
  private String reply = "";

  /** Rounds of questions that are not timed. The first database's also warm the JVM up. */
  private int warmUps = 5;

  private OverheadBenchmark(int questions) {
    this.questions = questions;
  }

  /** Prints each contender's time by the clock and on its thread's CPU, and the ratios. */
  public static void main(String[] arguments) throws IOException {
    OverheadBenchmark benchmark =
        new OverheadBenchmark(Options.number(arguments, "questions").orElse(1_500));
    List<Integer> sizes =
        Options.number(arguments, "tables").map(List::of).orElse(List.of(1_000, 20));
    for (String engine : ScratchDatabase.engines(arguments)) {
      for (int tables : sizes) {
        System.out.printf(Locale.ROOT, "%s, %,d tables%n", engine, tables);
        benchmark.compare(engine, new Company(tables));
      }
    }
  }

  private void compare(String engine, Company company) throws IOException {
    try (ScratchDatabase database = ScratchDatabase.on(engine);
        HikariDataSource pool = ScratchDatabase.pool(database.url(), 1)) {
      ScratchDatabase.execute(database.url(), company.statements());
      try (Nl2Sql nl2sql =
          Nl2Sql.builder()
              .dataSource(pool)
              .environment(Map.of())
              .effort(Effort.FAST)
              .model(request -> ModelReply.of(reply))
              .build()) {
        measure(company, List.of(task -> ours(nl2sql, task), peer(pool), task -> bare(pool, task)));
      }
    }
  }

  private void measure(Company company, List<ToIntFunction<Task>> contenders) {
    long[][] clock = new long[contenders.size()][questions];
    long[][] cpu = new long[contenders.size()][questions];
    for (int q = 0; q < (warmUps + 1) * questions; q++) {
      Task task = company.task(q);
      reply = task.sql();
      Set<Integer> rows = new HashSet<>();
      for (int turn = 0; turn < contenders.size(); turn++) {
        int c = (q + turn) % contenders.size();
        long cpuBefore = threads.getCurrentThreadCpuTime();
        long before = System.nanoTime();
        rows.add(contenders.get(c).applyAsInt(task));
        // The last round overwrites those that were the warm-up.
        clock[c][q % questions] = System.nanoTime() - before;
        cpu[c][q % questions] = threads.getCurrentThreadCpuTime() - cpuBefore;
      }
      cpu[PEER][q % questions] += cpuOfParsing(task.sql());
      if (rows.size() != 1) {
        throw new IllegalStateException("The contenders disagree on " + task + ": " + rows);
      }
    }
    warmUps = 1;
    System.out.println("                 median µs   mean µs   median CPU µs   mean CPU µs");
    double[][] figures = new double[contenders.size()][];
    for (int c = 0; c < contenders.size(); c++) {
      figures[c] = new double[] {median(clock[c]), mean(clock[c]), median(cpu[c]), mean(cpu[c])};
      print(CONTENDERS.get(c), "0", figures[c]);
    }
    print(
        "ratio to peer",
        "2",
        IntStream.range(0, 4).mapToDouble(i -> figures[0][i] / figures[PEER][i]).toArray());
  }

  /** The peer's parser tries a simple grammar, and then the full one. */
  private long cpuOfParsing(String sql) {
    long before = threads.getCurrentThreadCpuTime();
    if (!parses(sql, /* fully= */ false) && !parses(sql, /* fully= */ true)) {
      throw new IllegalStateException("The peer cannot parse " + sql);
    }
    return threads.getCurrentThreadCpuTime() - before;
  }

  private static boolean parses(String sql, boolean fully) {
    try {
      return CCJSqlParserUtil.newParser(sql).withAllowComplexParsing(fully).Statement() != null;
    } catch (ParseException e) {
      return false;
    }
  }

  private static int ours(Nl2Sql nl2sql, Task task) {
    Answer answer = nl2sql.ask(task.question());
    if (answer.usage().modelCalls() != 1
        || !answer.reasons().checks().contains("common mistakes")) {
      throw new IllegalStateException("Not the whole path: " + answer.toJson());
    }
    return answer.result().orElseThrow().rows().size();
  }

  private ToIntFunction<Task> peer(DataSource pool) {
    ChatModel model =
        new ChatModel() {
          @Override
          public ChatResponse doChat(ChatRequest request) {
            return ChatResponse.builder().aiMessage(AiMessage.from(reply)).build();
          }
        };
    SqlDatabaseContentRetriever retriever =
        SqlDatabaseContentRetriever.builder().dataSource(pool).chatModel(model).build();
    // Its text has a line for the query and one for the headings.
    return task ->
        (int)
                retriever
                    .retrieve(Query.from(task.question()))
                    .get(0)
                    .textSegment()
                    .text()
                    .lines()
                    .count()
            - 2;
  }

  private static int bare(DataSource pool, Task task) {
    try (Connection connection = pool.getConnection()) {
      return Rows.of(connection, task.sql()).size();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static double median(long[] nanos) {
    return Arrays.stream(nanos).sorted().toArray()[nanos.length / 2] / 1e3;
  }

  private static double mean(long[] nanos) {
    return Arrays.stream(nanos).average().orElseThrow() / 1e3;
  }

  private static void print(String name, String decimals, double[] figures) {
    System.out.printf(
        Locale.ROOT,
        "  %-14s %9.Df %9.Df %15.Df %13.Df%n".replace("D", decimals),
        name,
        figures[0],
        figures[1],
        figures[2],
        figures[3]);
  }
}
