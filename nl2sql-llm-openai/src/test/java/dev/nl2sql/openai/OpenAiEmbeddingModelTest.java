package dev.nl2sql.openai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.http.internal.Json;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.ModelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpenAiEmbeddingModelTest extends AgainstMockProvider {
  private final List<List<String>> batches = new CopyOnWriteArrayList<>();

  private OpenAiEmbeddingModel.Builder embedder() {
    return OpenAiEmbeddingModel.builder().environment(Map.of()).baseUrl(url("/v1")).model("e1");
  }

  /** Gives each text its length as a vector, listing them backwards. */
  private void serveLengths(int largestBatch) {
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            JsonNode input = Json.parse(request.getBody().utf8()).path("input");
            if (input.size() > largestBatch) {
              return new MockResponse.Builder().code(400).body("batch size is invalid").build();
            }
            List<String> texts = input.valueStream().map(JsonNode::asText).toList();
            batches.add(texts);
            List<String> data = new ArrayList<>();
            for (int i = texts.size() - 1; i >= 0; i--) {
              data.add("{\"index\":%d,\"embedding\":[%d]}".formatted(i, texts.get(i).length()));
            }
            return new MockResponse.Builder().body("{\"data\":" + data + "}").build();
          }
        });
  }

  private static List<Integer> lengths(EmbeddingModel model, String... texts) {
    return model.embed(EmbeddingRequest.ofDocuments(List.of(texts))).stream()
        .map(vector -> (int) vector[0])
        .toList();
  }

  @Test
  void sendsEachDistinctTextOnceInBatchesAndKeepsTheOrder() {
    serveLengths(2);
    var model = closeLater(embedder().batchSize(2).build());

    assertThat(lengths(model, "aaa", "b", "aaa", "cc")).containsExactly(3, 1, 3, 2);
    assertThat(lengths(model)).isEmpty();
    assertThat(batches).containsExactly(List.of("aaa", "b"), List.of("cc"));
  }

  @Test
  void halvesABatchThatIsRefused() {
    serveLengths(2);

    assertThat(lengths(closeLater(embedder().build()), "a", "bb", "ccc", "dddd", "eeeee"))
        .containsExactly(1, 2, 3, 4, 5);
    assertThat(server.getRequestCount()).isEqualTo(4);
  }

  @Test
  void neverSendsBlankText() {
    serveLengths(9);

    assertThat(lengths(closeLater(embedder().build()), "", " \n", "\u3000", "a")).hasSize(4);
    assertThat(batches.get(0)).hasSize(2).noneMatch(String::isBlank);
  }

  @Test
  void keepsTextsAndBatchesWithinTokenLimits() {
    serveLengths(100);
    String[] texts =
        IntStream.range(10, 50).mapToObj(i -> i + "茶".repeat(9_000)).toArray(String[]::new);

    assertThat(lengths(closeLater(embedder().build()), texts)).containsOnly(2 + 7_998 / 3);
    assertThat(batches).extracting(List::size).containsExactly(36, 4);
  }

  @Test
  void cacheIsBoundedAndCannotBeSpoiledByTheCaller() {
    serveLengths(9);
    var model = closeLater(embedder().cacheSize(2).build());

    model.embed(EmbeddingRequest.ofDocuments(List.of("a", "bb", "ccc"))).get(2)[0] = 99;

    assertThat(lengths(model, "a", "bb", "ccc")).containsExactly(1, 2, 3);
    assertThat(batches.get(1)).containsExactly("a");
  }

  @Test
  void prefixesAndDimensionsMakeAnotherVectorSpace() throws Exception {
    serveLengths(9);
    var model = closeLater(embedder().prefixes("query: ", "passage: ").dimensions(64).build());

    model.embed(EmbeddingRequest.ofQuery("a"));
    lengths(model, "a");

    assertThat(batches).containsExactly(List.of("query: a"), List.of("passage: a"));
    assertThat(receivedBody().path("dimensions").asInt()).isEqualTo(64);
    assertThat(model.name()).isNotEqualTo(closeLater(embedder().build()).name());
  }

  @Test
  void readsBase64AndFallsBackToPosition() {
    respond(200, "{\"data\":[{\"embedding\":\"AACAPw==\"},{\"embedding\":[2]}]}");

    assertThat(lengths(closeLater(embedder().build()), "a", "b")).containsExactly(1, 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"embedding\":[1]}",
        "{\"embedding\":[1]},{\"embedding\":[1,2]}",
        "{\"embedding\":[1]},{\"embedding\":[null]}",
        "{\"embedding\":[1]},{\"index\":0,\"embedding\":[1]}",
        "{\"embedding\":[1]},{\"index\":2,\"embedding\":[1]}"
      })
  void unsoundVectorsAreRefused(String data) {
    respond(200, "{\"data\":[" + data + "]}");

    assertThatThrownBy(() -> lengths(closeLater(embedder().build()), "a", "b"))
        .isInstanceOf(ModelException.class)
        .hasMessageContaining("vector");
  }
}
