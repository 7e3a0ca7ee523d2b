package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.Budget;
import dev.nl2sql.Limits;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Question;
import dev.nl2sql.RowHandler;
import dev.nl2sql.User;
import dev.nl2sql.jdbc.JdbcDatabase;
import dev.nl2sql.jdbc.TransactionHook;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.testing.ScriptedModel;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The limits on concurrent queries. An export holds its slot for as long as its handler waits. */
@Timeout(120)
class QueryLimitTest {
  @RegisterExtension final Shop shop = new Shop();

  /** The names of the users whose exports have got a slot, in order. */
  private final BlockingQueue<String> begun = new LinkedBlockingQueue<>();

  @Test
  void everyKindOfQueryCountsAndNeitherLimitIsPassed() throws Exception {
    Map<String, AtomicInteger> running = new ConcurrentHashMap<>();
    Map<String, Integer> most = new ConcurrentHashMap<>();
    AtomicInteger queries = new AtomicInteger();
    // The hook runs inside every dry run, probe, sample and execution.
    TransactionHook counting =
        (connection, user) -> {
          queries.incrementAndGet();
          List<String> scopes = List.of("all", user.tenant().orElseThrow());
          for (String scope : scopes) {
            int now = running.computeIfAbsent(scope, s -> new AtomicInteger()).incrementAndGet();
            most.merge(scope, now, Math::max);
          }
          LockSupport.parkNanos(20_000_000);
          scopes.forEach(scope -> running.get(scope).decrementAndGet());
        };
    try (JdbcDatabase database =
        JdbcDatabase.builder().jdbcUrl(shop.database().url()).onTransaction(counting).build()) {
      Nl2Sql nl2sql =
          shop.open(
              shop.fast(request -> ModelReply.of(COUNT + " WHERE status <> 'open'"))
                  .database(database)
                  .maxConcurrentQueries(3)
                  .maxConcurrentQueriesPerTenant(2));
      List<CompletableFuture<Answer>> answers =
          IntStream.range(0, 24)
              .mapToObj(i -> nl2sql.forUser(user("ab".charAt(i / 12) + "" + i)))
              .map(session -> session.askAsync(Question.of("Tell me what has been settled")))
              .toList();
      for (CompletableFuture<Answer> answer : answers) {
        assertThat(number(answer.get())).isEqualTo(2);
      }
    }
    assertThat(queries).as("samples and probes were run too").hasValueGreaterThan(2 * 24);
    assertThat(most.get("all")).isEqualTo(3);
    assertThat(List.of(most.get("a"), most.get("b"))).allMatch(count -> count <= 2);
  }

  @Test
  void tenantsTakeTurnsAndEachKeepsItsOrder() throws Exception {
    List<String> turns = new CopyOnWriteArrayList<>();
    try (JdbcDatabase database = recording(turns)) {
      Nl2Sql nl2sql = shop.open(shop.builder().database(database).maxConcurrentQueries(1));
      Export first = new Export(nl2sql, "a0");
      begun.take();
      turns.clear();
      List<Export> queued = new ArrayList<>();
      for (String name : List.of("a1", "a2", "a3", "b1", "b2", "c1")) {
        queued.add(new Export(nl2sql, name).waiting().end());
      }
      first.end();
      queued.forEach(export -> export.answer.join());
    }
    assertThat(turns).startsWith("a1", "b1", "c1", "a2", "b2", "a3");
  }

  @Test
  void aTenantWithALongQueryYieldsToOthersButIsNotShutOut() throws Exception {
    List<String> turns = new CopyOnWriteArrayList<>();
    try (JdbcDatabase database = recording(turns)) {
      Nl2Sql nl2sql = shop.open(shop.builder().database(database).maxConcurrentQueries(2));
      Export other = new Export(nl2sql, "b0");
      begun.take();
      Export slow = new Export(nl2sql, "a0");
      begun.take();
      turns.clear();
      List<Export> queued = new ArrayList<>(List.of(new Export(nl2sql, "a1").waiting().end()));
      for (int i = 1; i <= 30; i++) {
        queued.add(new Export(nl2sql, "b" + i).waiting().end());
      }
      other.end();
      queued.forEach(export -> export.answer.join());
      slow.end().answer.join();
    }
    assertThat(turns.indexOf("a1")).isBetween(10, 17);
  }

  @Test
  void aTenantAtItsLimitHoldsUpNobodyElse() throws Exception {
    Nl2Sql nl2sql = shop.open(shop.builder().maxConcurrentQueriesPerTenant(1));
    Export first = new Export(nl2sql, "a0");
    assertThat(begun.take()).isEqualTo("a0");
    Export second = new Export(nl2sql, "a1").waiting().end();

    assertThat(number(nl2sql.forUser(user("b0")).run(COUNT))).isEqualTo(4);
    assertThat(number(nl2sql.run(COUNT))).isEqualTo(4);
    assertThat(begun).isEmpty();

    first.end();
    assertThat(second.answer.get().status()).isEqualTo(Answer.Status.ANSWERED);
  }

  @Test
  void aWaitEndsAtTheTimeLimitAndIsNotSentForRepair() throws Exception {
    ScriptedModel model = ScriptedModel.replying(COUNT, COUNT);
    Nl2Sql nl2sql = shop.open(shop.fast(model).sampleValues(false).maxConcurrentQueries(1));
    Export export = new Export(nl2sql, "a0");
    begun.take();
    Question question = Question.of("Tell me the extent of our trade");

    Answer busy =
        nl2sql.ask(question.withLimits(Limits.defaults().withTimeout(Duration.ofMillis(100))));

    assertThat(code(busy)).isEqualTo(ProblemCode.DATABASE_BUSY);
    assertThat(model.requests()).hasSize(1);
    export.end();
    assertThat(number(nl2sql.ask(question))).isEqualTo(4);
  }

  @Test
  void aWaitEndsWithAnInterruptOrWithClosingAndLosesNoSlot() throws Exception {
    Nl2Sql nl2sql = shop.open(shop.builder().maxConcurrentQueries(1));
    Export first = new Export(nl2sql, "a0");
    begun.take();
    Export interrupted = new Export(nl2sql, "b0").waiting();
    interrupted.thread.interrupt();
    assertThat(code(interrupted.answer.get(10, SECONDS))).isEqualTo(ProblemCode.CANCELLED);

    first.end();
    Export second = new Export(nl2sql, "c0");
    assertThat(begun.take()).isEqualTo("c0");
    Export abandoned = new Export(nl2sql, "d0").waiting();
    CompletableFuture<Void> closed = CompletableFuture.runAsync(nl2sql::close);
    assertThat(code(abandoned.answer.get(10, SECONDS))).isEqualTo(ProblemCode.CANCELLED);
    second.end();
    closed.get();
  }

  @Test
  void aQuestionThatRanOutOfTimeWaitingForSamplesSpoilsThemForNobody() throws Exception {
    ScriptedModel model = ScriptedModel.replying(COUNT);
    Nl2Sql nl2sql = shop.open(shop.fast(model).maxConcurrentQueries(1));
    Export export = new Export(nl2sql, "a0");
    begun.take();
    Question question = Question.of("Tell me the extent of our trade");

    Answer late =
        nl2sql.ask(question.withBudget(Budget.defaults().withDeadline(Duration.ofMillis(300))));
    export.end();

    assertThat(code(late)).isEqualTo(ProblemCode.DEADLINE_EXCEEDED);
    assertThat(number(nl2sql.ask(question))).isEqualTo(4);
    assertThat(Shop.prompt(model, 0)).contains("'paid'", "'Ann'");
  }

  @Test
  void aTenantIsForgottenWithItsLastQuery() {
    Nl2Sql nl2sql = shop.open(shop.builder().maxConcurrentQueriesPerTenant(1));
    String tenant = UUID.randomUUID().toString();
    WeakReference<String> remembered = new WeakReference<>(tenant);
    assertThat(number(nl2sql.forUser(User.named("u").withTenant(tenant)).run(COUNT))).isEqualTo(4);
    tenant = null;
    for (int i = 0; i < 10 && !remembered.refersTo(null); i++) {
      ManagementFactory.getMemoryMXBean().gc();
    }
    assertThat(remembered.get()).isNull();
  }

  @Test
  void oneTenantsBacklogOfAsynchronousQuestionsDoesNotGoFirst() throws Exception {
    Semaphore replies = new Semaphore(0);
    Semaphore asked = new Semaphore(0);
    LanguageModel model =
        request -> {
          if (!request.messages().get(1).text().contains("urgently")) {
            asked.release();
            replies.acquireUninterruptibly();
          }
          return ModelReply.of(COUNT);
        };
    Nl2Sql nl2sql = shop.open(shop.fast(model).sampleValues(false));
    for (int i = 0; i < 50; i++) {
      var unused = nl2sql.forUser(user("a0")).askAsync(Question.of("Tell me of our trade"));
    }
    asked.acquire(32);
    CompletableFuture<Answer> other =
        nl2sql.forUser(user("b0")).askAsync(Question.of("Tell me urgently of our trade"));

    replies.release();
    try {
      assertThat(number(other.get(30, SECONDS))).isEqualTo(4);
    } finally {
      replies.release(50);
    }
  }

  @Test
  void aLimitMustBePositive() {
    assertThatThrownBy(() -> Nl2Sql.builder().maxConcurrentQueries(0))
        .hasMessage("maxConcurrentQueries must be positive: 0");
    assertThatThrownBy(() -> Nl2Sql.builder().maxConcurrentQueriesPerTenant(-1))
        .hasMessage("maxConcurrentQueriesPerTenant must be positive: -1");
  }

  private JdbcDatabase recording(List<String> turns) {
    return JdbcDatabase.builder()
        .jdbcUrl(shop.database().url())
        .onTransaction((connection, user) -> turns.add(user.name()))
        .build();
  }

  /** The first letter of the name is the tenant. */
  private static User user(String name) {
    return User.named(name).withTenant(name.substring(0, 1));
  }

  private final class Export {
    final CompletableFuture<Answer> answer = new CompletableFuture<>();
    final Thread thread;
    private final Semaphore ended = new Semaphore(0);

    Export(Nl2Sql nl2sql, String name) {
      RowHandler holding =
          row -> {
            begun.add(name);
            ended.acquireUninterruptibly();
          };
      thread = new Thread(() -> answer.complete(nl2sql.forUser(user(name)).stream(COUNT, holding)));
      thread.setDaemon(true);
      thread.start();
    }

    Export waiting() throws InterruptedException {
      while (thread.getState() != Thread.State.TIMED_WAITING) {
        Thread.sleep(2);
      }
      return this;
    }

    Export end() {
      ended.release();
      return this;
    }
  }
}
