package dev.nl2sql.onnx;

import static dev.nl2sql.onnx.TinyModel.GREEN;
import static dev.nl2sql.onnx.TinyModel.RED;
import static dev.nl2sql.onnx.TinyModel.START;
import static dev.nl2sql.onnx.TinyModel.TEA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.nl2sql.Cancellation;
import dev.nl2sql.ConfigurationException;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingModelProvider;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.ModelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnnxEmbeddingModelTest {
  @TempDir Path folder;

  @BeforeEach
  void writeModel() throws IOException {
    TinyModel.writeTo(folder);
  }

  private OnnxEmbeddingModel.Builder builder() {
    return OnnxEmbeddingModel.builder().folder(folder);
  }

  private void write(String file, String content) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), content);
  }

  private static float[] document(EmbeddingModel model, String text) {
    return model.embed(EmbeddingRequest.ofDocuments(List.of(text))).get(0);
  }

  private static int count(float[] vector, int token) {
    return Math.round(vector[token] / vector[START]);
  }

  @Test
  void averagesTokensIntoAUnitVectorWithoutThePadding() {
    try (var model = builder().build()) {
      List<float[]> vectors = model.embed(EmbeddingRequest.ofDocuments(List.of("", "red green 茶")));

      assertThat(vectors.get(0)).containsExactly(0, 1, 0, 0, 0, 0);
      assertThat(vectors.get(1))
          .containsExactly(new float[] {0, .5f, .5f, .5f, .5f, 0}, within(1e-6f));
    }
  }

  @Test
  void keepsTheOrderAcrossBatchesAndThreads() {
    List<Integer> counts = IntStream.range(0, 200).mapToObj(i -> i * 37 % 101).toList();
    var request = EmbeddingRequest.ofDocuments(counts.stream().map("red "::repeat).toList());

    try (var model = builder().build()) {
      assertThat(IntStream.range(0, 8).parallel().mapToObj(i -> model.embed(request)))
          .allSatisfy(vectors -> assertThat(vectors).map(v -> count(v, RED)).isEqualTo(counts));
    }
  }

  @Test
  void cutsTextAtTheModelsLimit() throws IOException {
    write("sentence_bert_config.json", "{\"max_seq_length\": 10}");

    try (var model = builder().build()) {
      assertThat(count(document(model, "red ".repeat(1_000_000)), RED)).isEqualTo(9);
    }
  }

  @Test
  void toleratesBrokenCharacters() {
    try (var model = builder().build()) {
      assertThat(count(document(model, "\uD83D \0 😀 茶"), TEA)).isEqualTo(1);
    }
  }

  @Test
  void poolsAsTheModelSaysUnlessTold() throws IOException {
    write("1_Pooling/config.json", "\uFEFF{\"pooling_mode_cls_token\": true}\r\n");

    try (var first = builder().build();
        var last = builder().pooling(Pooling.LAST).build()) {
      assertThat(document(first, "red green")[START]).isEqualTo(1);
      assertThat(document(last, "red green")[GREEN]).isEqualTo(1);
      assertThat(first.name()).isNotEqualTo(last.name());
    }
  }

  @Test
  void prefixesQueriesAndDocumentsAsTheModelSaysUnlessTold() throws IOException {
    write(
        "config_sentence_transformers.json",
        "{\"prompts\": {\"query\": \"red \", \"passage\": \"green \"}}");

    try (var model = builder().build();
        var plain = builder().prefixes("", "").build()) {
      assertThat(count(model.embed(EmbeddingRequest.ofQuery("茶")).get(0), RED)).isEqualTo(1);
      assertThat(count(document(model, "茶"), GREEN)).isEqualTo(1);
      assertThat(count(document(plain, "茶"), GREEN)).isZero();
    }
  }

  @Test
  void nameFollowsTheFilesAndNotTheFolder(@TempDir Path copy) throws IOException {
    TinyModel.writeTo(copy);

    try (var original = builder().build();
        var moved = builder().folder(copy).build()) {
      write("tokenizer.json", "\uFEFF" + TinyModel.TOKENIZER.replace("red", "blue"));
      try (var changed = builder().build()) {
        assertThat(original.name()).isEqualTo(moved.name()).isNotEqualTo(changed.name());
      }
    }
  }

  @Test
  void stopsWhenCancelledOutOfTimeOrClosed() {
    var model = builder().build();
    var request = EmbeddingRequest.ofQuery("red");
    var cancellation = new Cancellation();
    cancellation.cancel();

    assertThatThrownBy(() -> model.embed(request.withCancellation(cancellation)))
        .hasFieldOrPropertyWithValue("kind", ModelException.Kind.CANCELLED);
    assertThatThrownBy(() -> model.embed(request.withTimeout(Duration.ZERO)))
        .hasFieldOrPropertyWithValue("kind", ModelException.Kind.TIMEOUT);
    model.close();
    model.close();
    assertThatIllegalStateException().isThrownBy(() -> model.embed(request));
  }

  @ParameterizedTest
  @ValueSource(strings = {"model.onnx", "tokenizer.json", "config.json"})
  void damagedFileIsNamed(String file) throws IOException {
    write(file, "version https://git-lfs.github.com/spec/v1");

    assertThatThrownBy(builder()::build)
        .isInstanceOf(ConfigurationException.class)
        .hasMessageContaining(file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"model.onnx", "tokenizer.json"})
  void missingFileIsNamed(String file) throws IOException {
    Files.delete(folder.resolve(file));

    assertThatThrownBy(builder()::build).hasMessageContainingAll("has no", file);
  }

  @Test
  void modelForSomethingElseIsRefused() throws IOException {
    Files.write(folder.resolve("model.onnx"), TinyModel.graph("pixel_values"));

    assertThatThrownBy(builder()::build).hasMessageContaining("use a text embedding model");
  }

  @Test
  void isFoundThroughTheEnvironment() {
    var provider = ServiceLoader.load(EmbeddingModelProvider.class).findFirst().orElseThrow();
    var variables = Map.of("NL2SQL_ONNX_MODEL", folder.toString(), "NL2SQL_ONNX_POOLING", "last");

    assertThat(provider.fromEnvironment(Map.of())).isEmpty();
    try (var model = (OnnxEmbeddingModel) provider.fromEnvironment(variables).orElseThrow()) {
      assertThat(document(model, "green red")[RED]).isEqualTo(1);
    }
  }
}
