package dev.nl2sql.openai;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.Message;
import dev.nl2sql.model.ModelException;
import dev.nl2sql.model.ModelRequest;
import java.io.IOException;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A provider on loopback for each test. */
abstract class AgainstMockProvider {
  static final String KEY = "sk-proj-Zq81xVb07LmW3nTyK5eRd9Hs";

  final MockWebServer server = new MockWebServer();
  private final List<AutoCloseable> models = new ArrayList<>();

  @BeforeEach
  void startServer() throws IOException {
    server.start(InetAddress.getLoopbackAddress(), 0);
  }

  @AfterEach
  void closeEverything() throws Exception {
    for (AutoCloseable model : models) {
      model.close();
    }
    server.close();
  }

  <T> T closeLater(T model) {
    models.add((AutoCloseable) model);
    return model;
  }

  String url(String path) {
    return "http://127.0.0.1:" + server.getPort() + path;
  }

  OpenAiModel.Builder builder() {
    return OpenAiModel.builder().environment(Map.of()).baseUrl(url("/v1")).apiKey(KEY).model("m1");
  }

  OpenAiModel model() {
    return closeLater(builder().build());
  }

  static ModelRequest.Builder question() {
    return ModelRequest.builder().message(Message.user("How many orders?"));
  }

  static ModelException failure(LanguageModel model, ModelRequest.Builder request) {
    return catchThrowableOfType(ModelException.class, () -> model.complete(request.build()));
  }

  void respond(int status, String body, String... headers) {
    var response = new MockResponse.Builder().code(status).body(body);
    for (String header : headers) {
      response.addHeader(header);
    }
    server.enqueue(response.build());
  }

  void reply(String text) {
    respond(200, "{\"choices\":[{\"message\":{\"content\":" + Json.of(text) + "}}]}");
  }

  void refuse(int status, String message, String... headers) {
    respond(status, "{\"error\":{\"message\":" + Json.of(message) + "}}", headers);
  }

  RecordedRequest received() throws InterruptedException {
    return server.takeRequest(10, TimeUnit.SECONDS);
  }

  JsonNode receivedBody() throws InterruptedException {
    return Json.parse(received().getBody().utf8());
  }
}
