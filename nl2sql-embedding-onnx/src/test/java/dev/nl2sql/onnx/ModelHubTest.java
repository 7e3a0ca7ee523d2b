package dev.nl2sql.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.onnx.internal.OnnxEmbeddingModelProvider;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import okio.Buffer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

class ModelHubTest {
  private static final String GRAPH = "/acme/tiny/resolve/main/onnx/model.onnx";
  private static final String TOKENIZER = "/acme/tiny/resolve/main/tokenizer.json";

  @TempDir Path cache;
  private final MockWebServer hub = new MockWebServer();
  private final Map<String, MockResponse> files = new ConcurrentHashMap<>();
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void startHub() throws IOException {
    files.put(TOKENIZER, new MockResponse.Builder().body(TinyModel.TOKENIZER).build());
    files.put(GRAPH, graph().build());
    hub.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            return files.getOrDefault(
                request.getTarget(), new MockResponse.Builder().code(404).build());
          }
        });
    hub.start(InetAddress.getLoopbackAddress(), 0);
    environment.put("HF_ENDPOINT", "http://127.0.0.1:" + hub.getPort());
    environment.put("NL2SQL_CACHE", cache.toString());
  }

  @AfterEach
  void stopHub() {
    hub.close();
  }

  private static MockResponse.Builder graph() {
    return new MockResponse.Builder().body(new Buffer().write(TinyModel.graph("input_ids")));
  }

  private float[] embed(String name) {
    environment.put("NL2SQL_ONNX_MODEL", name);
    var provider = new OnnxEmbeddingModelProvider();
    try (var model = (OnnxEmbeddingModel) provider.fromEnvironment(environment).orElseThrow()) {
      return model.embed(EmbeddingRequest.ofQuery("red")).get(0);
    }
  }

  @Test
  void downloadsOnceAndThenLeavesTheHubAlone() {
    float[] first = embed("acme/tiny");
    int requests = hub.getRequestCount();

    assertThat(embed("acme/tiny")).isEqualTo(first).hasSize(TinyModel.DIMENSIONS);
    assertThat(hub.getRequestCount()).isEqualTo(requests);
  }

  @Test
  void brokenDownloadLeavesNothingThatPassesForAModel() throws IOException {
    files.put(GRAPH, graph().onResponseBody(SocketEffect.ShutdownConnection.INSTANCE).build());
    assertThatThrownBy(() -> embed("acme/tiny")).hasMessageContaining("Cannot download acme/tiny");
    try (var left = Files.list(cache.resolve("onnx/acme--tiny/onnx"))) {
      assertThat(left).isEmpty();
    }

    files.put(GRAPH, graph().build());
    assertThat(embed("acme/tiny")).hasSize(TinyModel.DIMENSIONS);
  }

  @Test
  void tokenGoesToTheHubAndNotToWhereItRedirects() throws Exception {
    try (var storage = new MockWebServer()) {
      storage.start(InetAddress.getLoopbackAddress(), 0);
      storage.enqueue(graph().build());
      String location = "Location: http://127.0.0.1:" + storage.getPort() + "/blob";
      files.put(GRAPH, new MockResponse.Builder().code(302).addHeader(location).build());
      environment.put("HF_TOKEN", "hf_secret\n");

      embed("acme/tiny");

      assertThat(hub.takeRequest().getHeaders().get("Authorization")).isEqualTo("Bearer hf_secret");
      assertThat(storage.takeRequest().getHeaders().get("Authorization")).isNull();
    }
  }

  @Test
  void neitherOfflineModeNorAMistypedFolderReachesTheHub() {
    assertThatThrownBy(() -> embed("src/tiny")).hasMessageContaining("There is no folder");
    environment.put("HF_HUB_OFFLINE", "1");
    assertThatThrownBy(() -> embed("acme/tiny")).hasMessageContaining("HF_HUB_OFFLINE");
    assertThat(hub.getRequestCount()).isZero();
  }

  @Test
  void saysWhyAModelCannotBeHad() {
    assertThatThrownBy(() -> embed("acme/other")).hasMessageContaining("no such model");
    files.remove(GRAPH);
    assertThatThrownBy(() -> embed("acme/tiny")).hasMessageContaining("has no onnx/model");
    files.put(TOKENIZER, new MockResponse.Builder().code(401).build());
    assertThatThrownBy(() -> embed("acme/tiny"))
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining("HF_TOKEN");
  }

  @Test
  void namesCannotLeaveTheCache() {
    var builder = OnnxEmbeddingModel.builder();

    assertThatIllegalArgumentException().isThrownBy(() -> builder.hubModel("../tiny"));
    assertThatIllegalArgumentException().isThrownBy(() -> builder.file("onnx/../../x.onnx"));
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "NL2SQL_TEST_ONNX_MODEL", matches = ".+")
  void realModelFindsASynonym() {
    String name = System.getenv("NL2SQL_TEST_ONNX_MODEL");
    try (var model = OnnxEmbeddingModel.builder().hubModel(name).build()) {
      float[] question = model.embed(EmbeddingRequest.ofQuery("How many vocalists?")).get(0);
      List<float[]> tables =
          model.embed(EmbeddingRequest.ofDocuments(List.of("singer", "invoice")));

      assertThat(dot(question, tables.get(0))).isGreaterThan(dot(question, tables.get(1)) + 0.05);
    }
  }

  private static double dot(float[] a, float[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }
}
