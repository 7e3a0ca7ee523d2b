package dev.nl2sql.examples;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.InetAddress;
import java.util.concurrent.TimeUnit;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;

/** A JSON service on loopback that gives one reply until it is told another. */
final class MockService implements AutoCloseable {
  private final MockWebServer server = new MockWebServer();
  private volatile MockResponse reply = new MockResponse.Builder().code(404).build();

  MockService() throws IOException {
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            return reply;
          }
        });
    server.start(InetAddress.getLoopbackAddress(), 0);
  }

  /** A chat completion that read 12 tokens and wrote 5. */
  static String completion(String text, String finishReason) {
    return """
        {"choices": [{"message": {"role": "assistant", "content": "%s"}, "finish_reason": "%s"}],
         "usage": {"prompt_tokens": 12, "completion_tokens": 5}}"""
        .formatted(text, finishReason);
  }

  void reply(int status, String body) {
    // The header spares the tests the waits of retries.
    reply =
        new MockResponse.Builder()
            .code(status)
            .addHeader("x-should-retry", "false")
            .body(body)
            .build();
  }

  String url() {
    return server.url("/").toString();
  }

  int requestCount() {
    return server.getRequestCount();
  }

  JsonNode nextRequest() throws IOException, InterruptedException {
    return new ObjectMapper().readTree(server.takeRequest(1, TimeUnit.MINUTES).getBody().utf8());
  }

  @Override
  public void close() {
    server.close();
  }
}
