package dev.nl2sql.generation;

import dev.nl2sql.GenerationMode;

/**
 * Writes SQL for a question. Generators are asked in order until one does not abstain, with the
 * built-in one that uses the model last. For you to implement; it must be thread-safe.
 */
@FunctionalInterface
public interface SqlGenerator {
  /** Proposes SQL, or abstains, asks back or declines. */
  Candidate generate(GenerationRequest request);

  /**
   * Whether this generator calls the model; false by default. Those that do not have their turn
   * before intent analysis, and their answers cost no model call at all.
   */
  default boolean usesModel() {
    return false;
  }

  /**
   * Returns the generator that an instance in this mode uses; this one by default. An instance with
   * no model is in {@link GenerationMode#RULES}.
   */
  default SqlGenerator forMode(GenerationMode mode) {
    return this;
  }

  /** The name that an answer gives as its generator; {@code custom} by default. */
  default String name() {
    return "custom";
  }
}
