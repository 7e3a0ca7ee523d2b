package dev.nl2sql.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.internal.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.QueueDispatcher;

/** An OpenAI-compatible endpoint on loopback that gives the replies queued for it. */
final class MockModel implements AutoCloseable {
  static final String KEY = "sk-test-0123456789";

  private final MockWebServer server = new MockWebServer();

  MockModel() throws IOException {
    QueueDispatcher queue = new QueueDispatcher();
    queue.setFailFast(true);
    server.setDispatcher(queue);
    server.start(InetAddress.getLoopbackAddress(), 0);
  }

  Map<String, String> environment() {
    return Map.of(
        "NL2SQL_MODEL",
        "mock",
        "OPENAI_BASE_URL",
        "http://127.0.0.1:" + server.getPort() + "/v1",
        "OPENAI_API_KEY",
        KEY);
  }

  void reply(String... texts) {
    for (String text : texts) {
      ObjectNode completion = Json.mapper().createObjectNode();
      completion
          .putArray("choices")
          .addObject()
          .put("finish_reason", "stop")
          .putObject("message")
          .put("role", "assistant")
          .put("content", text);
      completion.putObject("usage").put("prompt_tokens", 412).put("completion_tokens", 18);
      respond(200, completion.toString());
    }
  }

  void respond(int status, String body) {
    server.enqueue(new MockResponse.Builder().code(status).body(body).build());
  }

  /** Makes the next call wait for a reply that never comes. */
  void stall() {
    server.enqueue(
        new MockResponse.Builder()
            .onResponseStart(mockwebserver3.SocketEffect.Stall.INSTANCE)
            .build());
  }

  int calls() {
    return server.getRequestCount();
  }

  String nextRequest() throws InterruptedException {
    return requireNonNull(server.takeRequest(30, TimeUnit.SECONDS)).getBody().utf8();
  }

  @Override
  public void close() {
    server.close();
  }
}
