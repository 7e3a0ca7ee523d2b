package dev.nl2sql.model;

import java.util.List;

/**
 * Turns texts into vectors whose cosine measures how close they are in meaning. For you to
 * implement; it must be thread-safe. One that is {@link AutoCloseable} is closed by whoever made
 * it.
 */
public interface EmbeddingModel {
  /** Identifies the vector space: stored vectors are reused only while this stays the same. */
  String name();

  /**
   * Returns one vector for each text, in order and all of one length. The caller owns the arrays.
   *
   * @throws ModelException if the vectors cannot be had
   */
  List<float[]> embed(EmbeddingRequest request);

  /** Who serves the model, as traces should show it, such as {@code openai}; empty by default. */
  default String provider() {
    return "";
  }
}
