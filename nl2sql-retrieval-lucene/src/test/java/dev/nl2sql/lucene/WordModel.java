package dev.nl2sql.lucene;

import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import dev.nl2sql.model.ModelException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;

/** Sums a fixed random vector for each word, knows a few synonyms, and rejects blank text. */
final class WordModel implements EmbeddingModel {
  private static final Map<String, String> SYNONYMS =
      Map.of("vocalists", "singers", "歌手", "singers", "reimbursement", "refunds");

  final List<String> embedded = new CopyOnWriteArrayList<>();
  volatile Runnable beforeEachCall = () -> {};

  private final String name;
  private final int dimensions;

  WordModel(String name, int dimensions) {
    this.name = name;
    this.dimensions = dimensions;
  }

  WordModel() {
    this("words", 256);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<float[]> embed(EmbeddingRequest request) {
    beforeEachCall.run();
    if (request.texts().stream().anyMatch(String::isBlank)) {
      throw new ModelException(ModelException.Kind.REJECTED, "blank input");
    }
    embedded.addAll(request.texts());
    return request.texts().stream().map(this::vector).toList();
  }

  private float[] vector(String text) {
    float[] vector = new float[dimensions];
    for (String word : text.toLowerCase(Locale.ROOT).split("\\P{L}+", 0)) {
      Random random = new Random(SYNONYMS.getOrDefault(word, word).hashCode());
      for (int d = 0; d < dimensions; d++) {
        vector[d] += (float) random.nextGaussian();
      }
    }
    return vector;
  }
}
