package dev.nl2sql.model;

import java.util.Map;
import java.util.Optional;

/**
 * Makes a chat model from environment variables. Found through {@link java.util.ServiceLoader}.
 * Implement it to let the environment choose a model of yours; it must be thread-safe.
 */
public interface LanguageModelProvider {
  /**
   * Returns a new model, or nothing if the variables do not ask for this provider. The caller
   * closes the model if it is {@link AutoCloseable}.
   *
   * @throws dev.nl2sql.ConfigurationException if they ask for it but cannot be used
   */
  Optional<LanguageModel> fromEnvironment(Map<String, String> environment);
}
