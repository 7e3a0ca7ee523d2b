package dev.nl2sql.it.providers;

import static dev.nl2sql.it.providers.MockProvider.KEY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.Answer;
import dev.nl2sql.Cancellation;
import dev.nl2sql.Effort;
import dev.nl2sql.Nl2Sql;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelException.Kind;
import dev.nl2sql.model.ModelReply;
import dev.nl2sql.model.ModelReply.FinishReason;
import dev.nl2sql.model.ModelRequest;
import dev.nl2sql.model.Tool;
import dev.nl2sql.model.ToolCall;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every provider module promises, whatever its protocol. */
@Timeout(60)
abstract class ProviderContract {
  private final Wire wire;
  private final MockProvider provider;
  private final List<String> fragments = new ArrayList<>();

  ProviderContract(Wire wire) {
    this.wire = wire;
    this.provider = new MockProvider(wire);
  }

  @AfterEach
  void close() throws Exception {
    provider.close();
  }

  private ModelRequest.Builder question(boolean streamed) {
    return ModelRequest.builder()
        .message(Message.system("Write SQL."))
        .message(Message.user("有多少订单?"))
        .textReceiver(streamed ? fragments::add : null);
  }

  private ModelReply ask(boolean streamed) {
    return provider.model().complete(question(streamed).build());
  }

  private void reply(boolean streamed, String stopReason, String... text) {
    if (streamed) {
      provider.stream(wire.stream(stopReason, text));
    } else {
      provider.respond(200, wire.reply(String.join("", text), stopReason));
    }
  }

  /** A stream up to, and without, the event that says why the model stopped. */
  private List<String> unfinished(String... text) {
    List<String> events = wire.stream(wire.finished(), text);
    return new ArrayList<>(events.subList(0, events.size() - 2));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void givesTextAndUsage(boolean streamed) throws Exception {
    reply(streamed, wire.finished(), "SELECT", " '订单😀'", "\n");

    ModelReply reply = provider.model().complete(question(streamed).maxOutputTokens(9).build());

    assertThat(reply.text()).isEqualTo("SELECT '订单😀'\n");
    assertThat(reply.finishReason()).isEqualTo(FinishReason.STOP);
    assertThat(List.of(reply.inputTokens(), reply.cachedInputTokens(), reply.outputTokens()))
        .containsExactly(120L, 100L, 7L);
    assertThat(fragments).isEqualTo(streamed ? List.of("SELECT", " '订单😀'", "\n") : List.of());
    RecordedRequest request = provider.received();
    String[] header = wire.keyHeader(KEY).split(": ", 2);
    assertThat(request.getTarget()).isEqualTo(wire.path());
    assertThat(request.getHeaders().get(header[0])).isEqualTo(header[1]);
    String body = request.getBody().utf8();
    assertThat(body).contains("\"model\":\"m1\"", "\"max_tokens\":9", "Write SQL.", "有多少订单?");
    assertThat(body.contains("\"stream\":true")).isEqualTo(streamed);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void saysWhyAReplyIsNotWhole(boolean streamed) {
    reply(streamed, wire.outOfTokens(), "SELECT 1");
    reply(streamed, wire.refused(), "No.");
    reply(streamed, "something_new", "SELECT 1");

    assertThat(ask(streamed).finishReason()).isEqualTo(FinishReason.LENGTH);
    assertThat(ask(streamed).finishReason()).isEqualTo(FinishReason.FILTERED);
    assertThat(ask(streamed).finishReason()).isEqualTo(FinishReason.OTHER);
  }

  @Test
  void toolLoopSendsThinkingBackWhetherStreamedOrNot() throws Exception {
    provider.respond(200, wire.toolCall());
    provider.stream(wire.streamedToolCall());
    reply(false, wire.finished(), "Four.");
    LanguageModel model = provider.model();
    List<Tool> tools = List.of(Tool.of("count", "Counts rows", "{\"type\":\"object\"}"));

    ModelReply whole = model.complete(question(false).tools(tools).build());
    ModelReply streamed = model.complete(question(true).tools(tools).build());
    model.complete(
        question(false)
            .tools(tools)
            .message(streamed.message())
            .message(Message.toolResult("call_1", "4 rows"))
            .build());

    assertThat(streamed.message()).isEqualTo(whole.message());
    assertThat(streamed.finishReason()).isEqualTo(FinishReason.TOOL_CALLS);
    assertThat(streamed.message().toolCalls())
        .containsExactly(new ToolCall("call_1", "count", "{\"table\":\"orders\"}"));
    assertThat(fragments).isEmpty();
    assertThat(provider.receivedBody()).contains("Counts rows");
    provider.received();
    assertThat(provider.receivedBody()).contains("Count them.", "call_1", "4 rows");
  }

  @ParameterizedTest
  @CsvSource({
    "401, authentication_error, invalid key, CREDENTIALS, 1",
    "403, permission_error, not for you, CREDENTIALS, 1",
    "429, insufficient_quota, check your plan, QUOTA, 1",
    "400, invalid_request_error, Your credit balance is too low, QUOTA, 1",
    "400, invalid_request_error, prompt is too long: 9 tokens > 8 maximum, CONTEXT_OVERFLOW, 1",
    "400, exceed_context_size_error, exceeds the available context size, CONTEXT_OVERFLOW, 1",
    "404, not_found_error, model: m1, REJECTED, 1",
    "307, moved, elsewhere, REJECTED, 1",
    "429, rate_limit_error, slow down, UNAVAILABLE, 3",
    "529, overloaded_error, Overloaded, UNAVAILABLE, 3",
    "200, overloaded_error, Overloaded, UNAVAILABLE, 3"
  })
  void failureHasItsKindAndNoKey(int status, String type, String message, Kind kind, int tries) {
    for (boolean streamed : List.of(false, true)) {
      for (int i = 0; i < tries; i++) {
        provider.respond(status, wire.error(type, message + " " + KEY));
      }

      ModelException failure = provider.failure(question(streamed));

      var trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      assertThat(failure.kind()).isEqualTo(kind);
      assertThat(trace + " " + provider.model())
          .doesNotContain(
              "Zq81", "d9Hs", wire.prefix().equals("OPENAI") ? "ANTHROPIC_" : "OPENAI_");
    }
    assertThat(provider.server.getRequestCount()).isEqualTo(2 * tries);
  }

  @Test
  void refusedTemperatureIsLeftOutFromThenOn() throws Exception {
    provider.respond(400, wire.error("invalid_request_error", "`temperature` is deprecated"));
    reply(true, wire.finished(), "a");
    reply(false, wire.finished(), "b");
    LanguageModel model = provider.model();

    model.complete(question(true).build());
    model.complete(question(false).build());

    assertThat(provider.receivedBody()).contains("temperature");
    assertThat(provider.receivedBody() + provider.receivedBody()).doesNotContain("temperature");
  }

  @Test
  void streamThatIsCutAnywhereIsNeverTakenForLessThanTheWholeReply() {
    provider.environment.put("NL2SQL_MODEL_RETRIES", "0");
    LanguageModel model = provider.model();
    String whole = String.join("", wire.stream(wire.finished(), "SELECT 1", " WHERE x"));
    int unfinished = String.join("", unfinished("SELECT 1", " WHERE x")).length();
    for (int length = 0; length < whole.length(); length += 7) {
      provider.server.enqueue(
          MockProvider.response(200, whole.substring(0, length))
              .addHeader("Connection: close")
              .build());
      try {
        assertThat(model.complete(question(true).build()).text()).isEqualTo("SELECT 1 WHERE x");
        assertThat(length).isGreaterThan(unfinished);
      } catch (ModelException e) {
        assertThat(e.kind()).isEqualTo(Kind.UNAVAILABLE);
        assertThat(e).hasMessageContaining("broke off");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"end", "done", "error", "refusal", "garbage", "hang-up"})
  void streamThatFailsAfterTextIsNotSentAgain(String way) {
    List<String> events = unfinished("SELECT 1");
    List<String> rest = wire.stream(wire.finished());
    switch (way) {
      case "done" -> events.add("data: [DONE]\n\n");
      case "error" -> events.add(wire.errorEvent("overloaded_error", "Overloaded"));
      case "refusal" -> events.add(wire.errorEvent("api_error", "bad temperature"));
      case "garbage" -> {
        events.add("data: {\"cho\n\n");
        events.addAll(rest.subList(rest.size() - 2, rest.size()));
      }
      default -> {}
    }
    var response = MockProvider.response(200, String.join("", events));
    if (way.equals("hang-up")) {
      response
          .setHeader("Content-Length", 100_000)
          .onResponseEnd(SocketEffect.ShutdownConnection.INSTANCE);
    }
    provider.server.enqueue(response.build());
    reply(true, wire.finished(), "SELECT 1");

    assertThat(provider.failure(question(true)).kind()).isEqualTo(Kind.UNAVAILABLE);
    assertThat(fragments).containsExactly("SELECT 1");
    assertThat(provider.server.getRequestCount()).isEqualTo(1);
  }

  @Test
  void streamThatFailsBeforeAnyTextIsSentAgainFromScratch() {
    provider.stream(List.of(wire.errorEvent("overloaded_error", "Overloaded")));
    provider.stream(wire.streamedToolCall().subList(0, 3));
    reply(true, wire.finished(), "a", "b");

    assertThat(ask(true).message()).isEqualTo(Message.assistant("ab"));
    assertThat(fragments).containsExactly("a", "b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void readsStreamsAsServersWriteThem(String lineEnd) {
    String events =
        String.join(": keep-alive\n\nid: 1\nretry: 5\n", wire.stream(wire.finished(), "订", "单😀"))
            .replace("data: {", "data:{\ndata: ");
    String body = ("\uFEFF\n\n" + events.strip()).replace("\n", lineEnd);
    provider.server.enqueue(MockProvider.response(200, "").chunkedBody(body, 2).build());

    assertThat(ask(true).text()).isEqualTo("订单😀");
    assertThat(fragments).containsExactly("订", "单😀");
  }

  @Test
  void characterSplitBetweenEventsArrivesWhole() {
    String events = String.join("", wire.stream(wire.finished(), "a<", ">b"));
    provider.stream(List.of(events.replace("<", "\\ud83d").replace(">", "\\ude00")));

    ask(true);

    assertThat(fragments).containsExactly("a", "😀b");
  }

  @Test
  void serverThatWillNotStreamStillGivesItsText() throws Exception {
    provider.respond(200, "\n\n" + wire.reply("ignored", wire.finished()));
    provider.respond(
        400, wire.error("invalid_request_error", "You must be verified to stream this model"));
    reply(false, wire.finished(), "refused");

    ask(true);
    ask(true);

    assertThat(fragments).containsExactly("ignored", "refused");
    provider.received();
    provider.received();
    assertThat(provider.receivedBody()).doesNotContain("stream");
  }

  @Test
  void serverThatOnlyStreamsIsStreamedFrom() {
    provider.respond(
        400, wire.error("invalid_request_error", "This model only support stream mode"));
    reply(true, wire.finished(), "a", "b");

    assertThat(ask(false).text()).isEqualTo("ab");
  }

  @Test
  void endlessLineIsRefused() {
    provider.respond(200, "data: " + "x".repeat(33 << 20));

    assertThat(provider.failure(question(true))).hasMessageContaining("more than 32 MiB");
  }

  /** The server stalls after one fragment, which must have arrived by then. */
  @ParameterizedTest
  @ValueSource(strings = {"cancel", "interrupt", "close", "time out", "throw"})
  void stalledStreamCanBeStoppedAndHangsUp(String way) throws Exception {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      provider.environment.put(
          wire.prefix() + "_BASE_URL", "http://127.0.0.1:" + socket.getLocalPort());
      LanguageModel model = provider.model();
      var cancellation = new Cancellation();
      var arrived = new CountDownLatch(1);
      ModelRequest request =
          question(true)
              .cancellation(cancellation)
              .timeout(Duration.ofSeconds(way.equals("time out") ? 2 : 50))
              .textReceiver(
                  text -> {
                    arrived.countDown();
                    if (way.equals("throw")) {
                      throw new ModelException(Kind.REJECTED, "The receiver's own");
                    }
                  })
              .build();
      var call = new FutureTask<>(() -> model.complete(request));
      var caller = new Thread(call);
      caller.start();

      try (Socket connection = socket.accept()) {
        connection.setSoTimeout(20_000);
        String start = "HTTP/1.1 200 OK\r\n\r\n" + String.join("", unfinished("SEL"));
        connection.getOutputStream().write(start.getBytes(UTF_8));
        assertThat(way.equals("time out") || arrived.await(20, TimeUnit.SECONDS)).isTrue();
        Kind expected = Kind.CANCELLED;
        switch (way) {
          case "cancel" -> cancellation.cancel();
          case "interrupt" -> caller.interrupt();
          case "close" -> ((AutoCloseable) model).close();
          case "time out" -> expected = Kind.TIMEOUT;
          default -> expected = Kind.REJECTED;
        }

        assertThatThrownBy(call::get).cause().hasFieldOrPropertyWithValue("kind", expected);
        // Returns only once the client has closed its end.
        assertThat(connection.getInputStream().readAllBytes()).startsWith('P', 'O', 'S', 'T');
      }
    }
  }

  @Test
  void manyKeptConnectionsThatTheServerHasClosedCostNoRetry() throws Exception {
    provider.environment.put("NL2SQL_MODEL_RETRIES", "0");
    LanguageModel model = provider.model();
    for (int round = 0; round < 3; round++) {
      List<FutureTask<ModelReply>> calls = new ArrayList<>();
      for (int i = 0; i < 4; i++) {
        provider.server.enqueue(
            MockProvider.response(200, wire.reply("ok", wire.finished()))
                .headersDelay(100, TimeUnit.MILLISECONDS)
                .onResponseEnd(SocketEffect.ShutdownConnection.INSTANCE)
                .build());
        calls.add(new FutureTask<>(() -> model.complete(question(false).build())));
      }
      calls.forEach(call -> new Thread(call).start());

      for (FutureTask<ModelReply> call : calls) {
        assertThat(call.get().text()).isEqualTo("ok");
      }
    }
  }

  @Test
  void closingLeavesNoThread() throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    LanguageModel model = provider.model();
    reply(true, wire.finished(), "a");
    reply(true, wire.finished(), "b");
    model.complete(question(true).build());
    model.complete(question(true).build());
    List<Thread> started =
        Thread.getAllStackTraces().keySet().stream()
            .filter(
                thread -> !before.contains(thread) && thread.getName().matches("nl2sql.*|OkHttp.*"))
            .toList();

    ((AutoCloseable) model).close();

    for (Thread thread : started) {
      thread.join(5_000);
    }
    assertThat(started).isNotEmpty().noneMatch(Thread::isAlive);
  }

  @Test
  void environmentAloneGetsAQuestionAnswered() {
    reply(false, wire.finished(), "```sql\nSELECT 6 * 7 AS n\n```");

    Answer answer =
        Nl2Sql.builder()
            .jdbcUrl("jdbc:h2:mem:providers;INIT=CREATE TABLE IF NOT EXISTS things(id INT)")
            .environment(provider.environment)
            .effort(Effort.FAST)
            .ask("Why is six times seven so famous?");

    assertThat(answer.sql()).hasValueSatisfying(sql -> assertThat(sql).contains("6 * 7"));
    assertThat(answer.usage().inputTokens()).isEqualTo(120);
  }
}
