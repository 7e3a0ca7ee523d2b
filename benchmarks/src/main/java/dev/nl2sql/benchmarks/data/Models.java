package dev.nl2sql.benchmarks.data;

import dev.nl2sql.model.LanguageModel;
import dev.nl2sql.model.LanguageModelProvider;
import java.util.ServiceLoader;

/** The chat model that a benchmark measures. */
public final class Models {
  private Models() {}

  /** Makes the model that the environment names. The caller closes it. */
  public static LanguageModel fromEnvironment() {
    return ServiceLoader.load(LanguageModelProvider.class).stream()
        .flatMap(provider -> provider.get().fromEnvironment(System.getenv()).stream())
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("Set OPENAI_BASE_URL"));
  }
}
