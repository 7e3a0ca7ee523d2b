package dev.nl2sql.onnx;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.nl2sql.ConfigurationException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** A model's files, laid out as sentence-transformers and Transformers.js lay them out. */
final class ModelFolder {
  static final String TOKENIZER = "tokenizer.json";

  /** Best first: int8 weights are a quarter of the size and faster, and rank nearly alike. */
  static final List<String> GRAPHS =
      List.of("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx");

  private static final String CONFIG = "config.json";
  private static final String LENGTH = "sentence_bert_config.json";
  private static final String PROMPTS = "config_sentence_transformers.json";
  private static final String POOLING = "1_Pooling/config.json";
  static final List<String> SETTINGS = List.of(CONFIG, LENGTH, PROMPTS, POOLING);

  private static final int MOST_TOKENS = 512;

  private final Path folder;
  private final Path graph;

  ModelFolder(Path folder, List<String> graphs) {
    if (!Files.isDirectory(folder)) {
      throw new ConfigurationException(
          "There is no folder "
              + folder
              + "; name one that holds an ONNX model and "
              + TOKENIZER
              + ".");
    }
    this.folder = folder;
    this.graph =
        graphs.stream()
            .map(folder::resolve)
            .filter(Files::isRegularFile)
            .findFirst()
            .orElseThrow(() -> missing(String.join(" or ", graphs)));
    if (!Files.isRegularFile(tokenizer())) {
      throw missing(TOKENIZER);
    }
  }

  private ConfigurationException missing(String file) {
    return new ConfigurationException(
        folder + " has no " + file + "; use a model that has been exported to ONNX.");
  }

  Path graph() {
    return graph;
  }

  Path tokenizer() {
    return folder.resolve(TOKENIZER);
  }

  /** Returns nothing if the model does not say. */
  Optional<Pooling> pooling() {
    JsonNode settings = read(POOLING);
    if (settings.isMissingNode()) {
      return Optional.empty();
    }
    String mode = settings.path("pooling_mode").asText();
    if (mode.equals("cls") || settings.path("pooling_mode_cls_token").asBoolean()) {
      return Optional.of(Pooling.CLS);
    }
    if (mode.equals("lasttoken") || settings.path("pooling_mode_lasttoken").asBoolean()) {
      return Optional.of(Pooling.LAST);
    }
    if (mode.equals("mean") || settings.path("pooling_mode_mean_tokens").asBoolean()) {
      return Optional.of(Pooling.MEAN);
    }
    throw new ConfigurationException(
        folder.resolve(POOLING)
            + " asks for pooling other than mean, CLS or last token; use another model.");
  }

  int maxTokens() {
    int positions = read(CONFIG).path("max_position_embeddings").asInt(MOST_TOKENS);
    int trained = read(LENGTH).path("max_seq_length").asInt(MOST_TOKENS);
    return Math.min(MOST_TOKENS, Math.min(positions, trained));
  }

  /** Returns the first of the named prompts that the model has, or "". */
  String prefix(String... names) {
    JsonNode prompts = read(PROMPTS).path("prompts");
    return Stream.of(names)
        .map(name -> prompts.path(name).asText(""))
        .filter(prefix -> !prefix.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** Changes when the weights or the tokenizer do, and not when the folder moves. */
  long checksum() {
    var checksum = new CRC32C();
    byte[] buffer = new byte[1 << 16];
    for (Path file : List.of(graph, tokenizer())) {
      try (InputStream in = Files.newInputStream(file)) {
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
          checksum.update(buffer, 0, count);
        }
      } catch (IOException e) {
        throw new ConfigurationException("Cannot read " + file + "; check its permissions.", e);
      }
    }
    return checksum.getValue();
  }

  private JsonNode read(String name) {
    Path file = folder.resolve(name);
    try {
      return Files.exists(file)
          ? new ObjectMapper().readTree(file.toFile())
          : MissingNode.getInstance();
    } catch (IOException e) {
      throw new ConfigurationException(file + " cannot be read as JSON; fetch it again.", e);
    }
  }
}
