package dev.nl2sql.it.pipeline;

import static dev.nl2sql.it.pipeline.Shop.CLEAR;
import static dev.nl2sql.it.pipeline.Shop.COUNT;
import static dev.nl2sql.it.pipeline.Shop.OK;
import static dev.nl2sql.it.pipeline.Shop.code;
import static dev.nl2sql.it.pipeline.Shop.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.nl2sql.Answer;
import dev.nl2sql.Event;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.Nl2SqlBuilder;
import dev.nl2sql.ProblemCode;
import dev.nl2sql.Stage;
import dev.nl2sql.jdbc.testing.TestEngine;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.testing.ScriptedModel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConcurrencyTest {
  private static final String FOREVER =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n) SELECT COUNT(*) FROM n";

  @RegisterExtension final Shop shop = new Shop();
  private final CompletableFuture<Answer> finished = new CompletableFuture<>();
  private final CountDownLatch busy = new CountDownLatch(1);

  @Test
  void manyThreadsShareOneInstanceOnTheApplicationsExecutor() {
    HikariDataSource pool = shop.on(TestEngine.H2).dataSource(2);
    ExecutorService executor =
        Executors.newFixedThreadPool(8, work -> new Thread(work, "application"));
    LanguageModel echo =
        request -> {
          assertThat(Thread.currentThread().getName()).isEqualTo("application");
          String text = request.messages().get(1).text();
          int n = Integer.parseInt(text.substring(text.lastIndexOf(' ') + 1));
          if (n % 5 == 0) {
            throw new ModelException(ModelException.Kind.UNAVAILABLE, "down");
          }
          return ModelReply.of(
              n % 5 == 1
                  ? "SELECT 1 / (id - id) FROM orders"
                  : "SELECT COUNT(*) + " + n + " FROM orders");
        };
    Nl2Sql nl2sql = shop.open(shop.fast(echo).dataSource(pool).executor(executor));

    List<CompletableFuture<Answer>> answers =
        IntStream.range(0, 60).mapToObj(n -> nl2sql.askAsync("Orders plus " + n)).toList();
    nl2sql.refresh();

    for (int n = 0; n < answers.size(); n++) {
      Answer answer = answers.get(n).join();
      switch (n % 5) {
        case 0 -> assertThat(code(answer)).isEqualTo(ProblemCode.MODEL_UNAVAILABLE);
        case 1 -> assertThat(code(answer)).isEqualTo(ProblemCode.INVALID_QUERY);
        default -> assertThat(number(answer)).isEqualTo(4L + n);
      }
    }
    assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
    nl2sql.close();
    assertThat(executor.isShutdown()).isFalse();
    executor.shutdown();
  }

  @Test
  void noConnectionIsHeldDuringAModelCall() {
    HikariDataSource pool = shop.on(TestEngine.H2).dataSource(2);
    ScriptedModel script = ScriptedModel.replying(CLEAR, "SELECT x FROM orders", COUNT, OK);
    List<Integer> borrowed = new ArrayList<>();

    shop.builder()
        .dataSource(pool)
        .model(
            request -> {
              borrowed.add(pool.getHikariPoolMXBean().getActiveConnections());
              return script.complete(request);
            })
        .ask("How many orders?");

    assertThat(borrowed).containsExactly(0, 0, 0, 0);
  }

  @Test
  void cancellingStopsAModelThatOnlyHeedsInterrupts() throws Exception {
    CompletableFuture<Answer> future =
        shop.open(watched(shop.fast(this::stall))).askAsync("How many orders?");
    busy.await();

    future.cancel(true);

    assertThat(code(finished.get(20, TimeUnit.SECONDS))).isEqualTo(ProblemCode.CANCELLED);
  }

  @Test
  void cancellingStopsTheQuery() throws Exception {
    CompletableFuture<Answer> future =
        shop.open(watched(shop.fast(ScriptedModel.replying(FOREVER)))).askAsync("Count forever.");
    busy.await();

    future.cancel(true);

    assertThat(code(finished.get(20, TimeUnit.SECONDS))).isEqualTo(ProblemCode.CANCELLED);
  }

  @Test
  void closingEndsQuestionsAndThreads() throws Exception {
    AtomicReference<Thread> worker = new AtomicReference<>();
    Nl2Sql nl2sql =
        shop.open(
            shop.fast(
                request -> {
                  worker.set(Thread.currentThread());
                  return stall(request);
                }));
    CompletableFuture<Answer> future = nl2sql.askAsync("How many orders?");
    busy.await();

    nl2sql.close();

    assertThat(code(future.get(20, TimeUnit.SECONDS))).isEqualTo(ProblemCode.CANCELLED);
    worker.get().join(20_000);
    assertThat(worker.get().isAlive()).isFalse();
    assertThatThrownBy(() -> nl2sql.ask("Again?")).isInstanceOf(IllegalStateException.class);
  }

  private ModelReply stall(ModelRequest unused) {
    busy.countDown();
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new IllegalStateException("interrupted");
  }

  private Nl2SqlBuilder watched(Nl2SqlBuilder builder) {
    return builder.listener(
        event -> {
          if (event instanceof Event.StageStarted started && started.stage() == Stage.EXECUTION) {
            busy.countDown();
          } else if (event instanceof Event.Finished end) {
            finished.complete(end.answer());
          }
        });
  }
}
