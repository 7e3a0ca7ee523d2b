package dev.nl2sql.openai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelException.Kind;
import java.time.Duration;
import mockwebserver3.MockResponse;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest extends AgainstMockProvider {
  private static final String AT_ONCE = "retry-after-ms: 1";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          401 | {"error":{"message":"Incorrect API key"}}                                  | CREDENTIALS      | set OPENAI_API_KEY
          400 | [{"error":{"code":400,"message":"API key not valid."}}]                    | CREDENTIALS      | set OPENAI_API_KEY
          403 | {"error":{"message":"Region not supported"}}                               | CREDENTIALS      | Region not supported
          429 | {"error":{"message":"Check your plan","code":"insufficient_quota"}}        | QUOTA            | no quota or credit
          402 | {"error":{"message":"Pay up","code":402}}                                  | QUOTA            | Pay up
          200 | {"error":{"message":"Pay up","code":402}}                                  | QUOTA            | Pay up
          404 | {"error":{"message":"The model m1 does not exist"}}                        | REJECTED         | has no model "m1"
          404 | {"error":"model m1 not found, try pulling it first"}                       | REJECTED         | try pulling it
          404 | <html>Not here</html>                                                      | REJECTED         | usually ends in /v1
          400 | {"error":{"message":"enable_thinking must be false"}}                      | REJECTED         | enable_thinking must be false
          400 | {"error":{"message":"Filtered","code":"content_filter"}}                   | REJECTED         | Filtered
          400 | {"error":{"message":"Long","code":"context_length_exceeded"}}              | CONTEXT_OVERFLOW | too long
          400 | {"message":"maximum context length is 8; max_tokens not allowed"}          | CONTEXT_OVERFLOW | too long
          400 | [{"error":{"message":"The input token count (9) exceeds the maximum"}}]    | CONTEXT_OVERFLOW | too long
          500 | {"error":{"message":"the request exceeds the available context size"}}     | CONTEXT_OVERFLOW | too long
          400 | {"error":{"message":"Range of input length should be [1, 30720]"}}         | CONTEXT_OVERFLOW | too long
          200 | <html>Welcome</html>                                                       | UNAVAILABLE      | OpenAI-compatible
          200 | {"choices":[]}                                                             | UNAVAILABLE      | OpenAI-compatible
          """)
  void lastingFailureIsExplainedAndNotRetried(int status, String body, Kind kind, String words) {
    respond(status, body);

    ModelException failure = failure(model(), question().json(true).maxOutputTokens(9));

    assertThat(failure.kind()).isEqualTo(kind);
    assertThat(failure.getMessage()).contains(words).hasLineCount(1);
    assertThat(server.getRequestCount()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {408, 409, 429, 500, 503, 529})
  void passingFailureIsTriedThreeTimes(int status) {
    for (int i = 0; i < 4; i++) {
      refuse(status, "Busy", "Retry-After: 0");
    }

    ModelException failure = failure(model(), question());

    assertThat(failure.kind()).isEqualTo(Kind.UNAVAILABLE);
    assertThat(failure).hasMessageContaining("Busy");
    assertThat(server.getRequestCount()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"error\":{\"code\":502,\"message\":\"Upstream failed\"}}",
        "{\"choices\":[{\"message\":{\"content\":\"SEL\"},\"error\":{\"code\":429}}]}",
        "{\"choices\":[{\"message\":{\"content\":\"SEL\"},\"finish_reason\":\"error\"}]}"
      })
  void passingFailureInsideASuccessIsRetried(String body) {
    respond(200, body, AT_ONCE);
    reply("ok");

    assertThat(model().complete(question().build()).text()).isEqualTo("ok");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "retry-after-ms: 700",
        "Retry-After: 0.7",
        "Retry-After: Tue, 01 Jan 2030 00:00:01 GMT"
      })
  void waitsAsLongAsTheProviderAsks(String header) {
    refuse(429, "Slow down", header, "Date: Tue, 01 Jan 2030 00:00:00 GMT");
    reply("ok");
    OpenAiModel model = model();
    long start = System.nanoTime();

    model.complete(question().build());

    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(700));
  }

  @ParameterizedTest
  @ValueSource(strings = {"61", "99999999999999999999", "Fri, 01 Jan 2100 00:00:00 GMT"})
  void doesNotWaitForMoreThanAMinute(String retryAfter) {
    refuse(503, "Come back tomorrow", "Retry-After: " + retryAfter);

    assertThat(failure(model(), question())).hasMessageContaining("Come back tomorrow");
    assertThat(server.getRequestCount()).isEqualTo(1);
  }

  @Test
  void doesNotWaitPastTheDeadline() {
    refuse(429, "Slow down", "Retry-After: 50");

    assertThat(failure(model(), question().timeout(Duration.ofSeconds(20))))
        .hasMessageContaining("Slow down");
  }

  @Test
  void providersAdviceOnRetryingWins() {
    refuse(400, "Odd", "x-should-retry: true", AT_ONCE);
    refuse(500, "Final", "x-should-retry: false");

    assertThat(failure(model(), question())).hasMessageContaining("Final");
    assertThat(server.getRequestCount()).isEqualTo(2);
  }

  @Test
  void droppedConnectionAndNonsenseRetryAfterFallBackToBackoff() {
    server.enqueue(
        new MockResponse.Builder()
            .onResponseStart(SocketEffect.ShutdownConnection.INSTANCE)
            .build());
    refuse(503, "Loading model", "Retry-After: soon");
    reply("ok");

    assertThat(model().complete(question().build()).text()).isEqualTo("ok");
  }

  @Test
  void unreachableServerIsNamedWithWhatToCheck() {
    OpenAiModel model = closeLater(builder().maxRetries(0).build());
    String address = url("/v1");
    server.close();

    ModelException failure = failure(model, question());

    assertThat(failure.kind()).isEqualTo(Kind.UNAVAILABLE);
    assertThat(failure.getMessage()).contains(address, "check that it is running");
  }

  @Test
  void oversizedReplyIsRefused() {
    reply("x".repeat(9 << 20));

    assertThat(failure(model(), question())).hasMessageContaining("more than 8 MiB");
  }

  @Test
  void serverThatHangsUpAfterEachReplyCostsNoRetry() {
    OpenAiModel model = closeLater(builder().maxRetries(0).build());
    for (int i = 0; i < 5; i++) {
      server.enqueue(
          new MockResponse.Builder()
              .body("{\"choices\":[{\"message\":{\"content\":\"ok\"}}]}")
              .onResponseEnd(SocketEffect.ShutdownConnection.INSTANCE)
              .build());

      assertThat(model.complete(question().build()).text()).isEqualTo("ok");
    }
    assertThat(server.getRequestCount()).isEqualTo(5);
  }

  @Test
  void newConnectionThatBreaksIsAFailure() {
    OpenAiModel model = closeLater(builder().maxRetries(0).build());
    server.enqueue(
        new MockResponse.Builder()
            .onResponseStart(SocketEffect.ShutdownConnection.INSTANCE)
            .build());
    reply("ok");

    assertThat(failure(model, question()).kind()).isEqualTo(Kind.UNAVAILABLE);
  }
}
