package dev.nl2sql.openai;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.nl2sql.Cancellation;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelException.Kind;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import mockwebserver3.MockResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(30)
class StoppingTest extends AgainstMockProvider {
  enum Way {
    CANCEL,
    INTERRUPT,
    CLOSE,
    TIME_OUT
  }

  @ParameterizedTest
  @EnumSource(Way.class)
  void stoppedCallHangsUp(Way way) throws Exception {
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      OpenAiModel model =
          closeLater(builder().baseUrl("http://127.0.0.1:" + silent.getLocalPort()).build());
      var cancellation = new Cancellation();
      Duration timeout = Duration.ofSeconds(way == Way.TIME_OUT ? 2 : 100);
      var call =
          new FutureTask<>(
              () -> failure(model, question().cancellation(cancellation).timeout(timeout)));
      var caller = new Thread(call);
      caller.start();

      try (Socket connection = silent.accept()) {
        connection.setSoTimeout(20_000);
        assertThat(connection.getInputStream().read()).isEqualTo('P');
        switch (way) {
          case CANCEL -> cancellation.cancel();
          case INTERRUPT -> caller.interrupt();
          case CLOSE -> model.close();
          case TIME_OUT -> {}
        }

        assertThat(call.get().kind())
            .isEqualTo(way == Way.TIME_OUT ? Kind.TIMEOUT : Kind.CANCELLED);
        // Returns only once the client has closed its end.
        assertThat(connection.getInputStream().readAllBytes()).startsWith('O', 'S', 'T');
      }
    }
  }

  @Test
  void tricklingReplyCannotOutlastTheTimeout() {
    server.enqueue(
        new MockResponse.Builder().body("\n".repeat(100)).throttleBody(1, 1, SECONDS).build());

    ModelException failure =
        failure(closeLater(builder().timeout(Duration.ofMillis(500)).build()), question());

    assertThat(failure.kind()).isEqualTo(Kind.TIMEOUT);
    assertThat(failure).hasMessageContaining("within 0.5 s");
  }

  @Test
  void cancellationEndsTheWaitBetweenTries() throws Exception {
    refuse(429, "Slow down", "Retry-After: 55");
    OpenAiModel model = model();
    var cancellation = new Cancellation();
    var call =
        CompletableFuture.supplyAsync(() -> failure(model, question().cancellation(cancellation)));

    received();
    Thread.sleep(200);
    cancellation.cancel();

    assertThat(call.get().kind()).isEqualTo(Kind.CANCELLED);
  }

  @Test
  void requestThatIsAlreadyOverIsNotSent() {
    var cancellation = new Cancellation();
    cancellation.cancel();

    assertThat(failure(model(), question().cancellation(cancellation)).kind())
        .isEqualTo(Kind.CANCELLED);
    assertThat(failure(model(), question().timeout(Duration.ZERO)).kind()).isEqualTo(Kind.TIMEOUT);
    assertThat(server.getRequestCount()).isZero();
  }

  @Test
  void closingEndsTheModelsThreads() throws Exception {
    reply("ok");
    OpenAiModel model = model();
    model.complete(question().build());
    List<Thread> threads =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().equals("nl2sql-http"))
            .toList();

    model.close();

    for (Thread thread : threads) {
      thread.join(5_000);
    }
    assertThat(threads).isNotEmpty().noneMatch(Thread::isAlive);
    assertThatIllegalStateException().isThrownBy(() -> model.complete(question().build()));
  }
}
