package dev.nl2sql.onnx.internal;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingModelProvider;
import dev.nl2sql.onnx.OnnxEmbeddingModel;
import dev.nl2sql.onnx.Pooling;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Makes an {@link OnnxEmbeddingModel} when {@code NL2SQL_ONNX_MODEL} names a folder or a hub model.
 * A value such as {@code a/b} is a folder if {@code a} is one, so a mistyped path is not sent to
 * the hub.
 */
public final class OnnxEmbeddingModelProvider implements EmbeddingModelProvider {
  /** For {@link java.util.ServiceLoader}. */
  public OnnxEmbeddingModelProvider() {}

  @Override
  public Optional<EmbeddingModel> fromEnvironment(Map<String, String> environment) {
    String model = environment.getOrDefault("NL2SQL_ONNX_MODEL", "").strip();
    if (model.isEmpty()) {
      return Optional.empty();
    }
    OnnxEmbeddingModel.Builder builder = OnnxEmbeddingModel.builder().environment(environment);
    if (HubNames.isName(model) && !new File(model).getParentFile().isDirectory()) {
      builder.hubModel(model);
    } else {
      builder.folder(path(model));
    }
    String pooling = environment.getOrDefault("NL2SQL_ONNX_POOLING", "").strip();
    if (!pooling.isEmpty()) {
      builder.pooling(pooling(pooling));
    }
    String query = environment.getOrDefault("NL2SQL_ONNX_QUERY_PREFIX", "");
    String document = environment.getOrDefault("NL2SQL_ONNX_DOCUMENT_PREFIX", "");
    if (!query.isEmpty() || !document.isEmpty()) {
      builder.prefixes(query, document);
    }
    return Optional.of(builder.build());
  }

  private static Path path(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw new ConfigurationException("NL2SQL_ONNX_MODEL must name a folder or a hub model.", e);
    }
  }

  private static Pooling pooling(String name) {
    try {
      return Pooling.valueOf(name.toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw new ConfigurationException("NL2SQL_ONNX_POOLING must be mean, cls or last.", e);
    }
  }
}
