package dev.nl2sql.it.providers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.LanguageModelProvider;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.TimeUnit;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.QueueDispatcher;
import mockwebserver3.RecordedRequest;

/** A server on loopback, and the models that the environment makes for it. */
final class MockProvider implements AutoCloseable {
  static final String KEY = "sk-test-Zq81xVb07LmW3nTyK5eRd9Hs";

  final MockWebServer server = new MockWebServer();
  final Map<String, String> environment = new HashMap<>();
  private final List<LanguageModel> models = new ArrayList<>();

  MockProvider(Wire wire) {
    var queue = new QueueDispatcher();
    queue.setFailFast(true);
    server.setDispatcher(queue);
    try {
      server.start(InetAddress.getLoopbackAddress(), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    environment.put("NL2SQL_MODEL", "m1");
    environment.put(
        wire.prefix() + "_BASE_URL", "http://127.0.0.1:" + server.getPort() + wire.basePath());
    environment.put(wire.prefix() + "_API_KEY", KEY);
  }

  /** The one model that the providers make between them. */
  LanguageModel model() {
    List<LanguageModel> made =
        ServiceLoader.load(LanguageModelProvider.class).stream()
            .flatMap(provider -> provider.get().fromEnvironment(environment).stream())
            .toList();
    models.addAll(made);
    assertThat(made).hasSize(1);
    return made.get(0);
  }

  ModelException failure(ModelRequest.Builder request) {
    return catchThrowableOfType(ModelException.class, () -> model().complete(request.build()));
  }

  static MockResponse.Builder response(int status, String body) {
    return new MockResponse.Builder().code(status).body(body).addHeader("retry-after-ms: 1");
  }

  void respond(int status, String body) {
    server.enqueue(response(status, body).build());
  }

  void stream(List<String> events) {
    server.enqueue(
        response(200, "")
            .chunkedBody(String.join("", events), 4_096)
            .addHeader("Content-Type: text/event-stream")
            .build());
  }

  RecordedRequest received() throws InterruptedException {
    return server.takeRequest(10, TimeUnit.SECONDS);
  }

  String receivedBody() throws InterruptedException {
    return received().getBody().utf8();
  }

  @Override
  public void close() throws Exception {
    for (LanguageModel model : models) {
      ((AutoCloseable) model).close();
    }
    server.close();
  }
}
