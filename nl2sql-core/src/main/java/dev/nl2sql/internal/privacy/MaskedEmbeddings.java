package dev.nl2sql.internal.privacy;

import dev.nl2sql.model.EmbeddingModel;
import dev.nl2sql.model.EmbeddingRequest;
import java.util.List;
import java.util.Optional;

/** An embedding model that is sent placeholders in place of sensitive values. */
public record MaskedEmbeddings(EmbeddingModel model, Masking masking) implements EmbeddingModel {
  /**
   * Returns a text as a search that has {@code embeddings} may be given it. A search can embed the
   * words one by one, and a part of a value would no longer be recognised.
   */
  public static String searchText(String text, Optional<EmbeddingModel> embeddings) {
    return embeddings.orElse(null) instanceof MaskedEmbeddings masked
        ? masked.mask(text, true)
        : text;
  }

  @Override
  public String name() {
    return model.name();
  }

  @Override
  public String provider() {
    return model.provider();
  }

  @Override
  public List<float[]> embed(EmbeddingRequest request) {
    return model.embed(
        request.withTexts(
            request.texts().stream().map(text -> mask(text, text.contains(" "))).toList()));
  }

  /** Finders may be slow, so they are spared the single words of a text that they have seen. */
  private String mask(String text, boolean askFinders) {
    masking.learn(text, askFinders);
    return masking.placeholders().mask(text);
  }
}
