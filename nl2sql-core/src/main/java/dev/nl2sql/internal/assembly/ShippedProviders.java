package dev.nl2sql.internal.assembly;

import dev.nl2sql.ConfigurationException;
import java.util.List;
import java.util.Map;

/**
 * Notices a module whose classes are there but whose service file is not. Merging jars does that,
 * and the module would otherwise be left out without a word.
 */
final class ShippedProviders {
  /** What the modules' own service files say, by the simple name of the service. */
  private static final Map<String, List<String>> BY_SERVICE =
      Map.of(
          "DatabaseProvider",
          List.of("dev.nl2sql.jdbc.internal.JdbcDatabaseProvider"),
          "EmbeddingModelProvider",
          List.of(
              "dev.nl2sql.onnx.internal.OnnxEmbeddingModelProvider",
              "dev.nl2sql.openai.internal.OpenAiEmbeddingModelProvider"),
          "LanguageModelProvider",
          List.of(
              "dev.nl2sql.anthropic.internal.AnthropicModelProvider",
              "dev.nl2sql.openai.internal.OpenAiModelProvider"),
          "SearchIndexProvider",
          List.of("dev.nl2sql.lucene.LuceneIndexProvider"),
          "SemanticLayer",
          List.of("dev.nl2sql.semantic.internal.discovery.DiscoveredSemanticLayer"),
          "SqlGenerator",
          List.of("dev.nl2sql.semantic.internal.rules.RuleGenerator"));

  private ShippedProviders() {}

  /** Fails if the loader has one of the project's providers that is not among those found. */
  static void requireFound(Class<?> service, List<?> found, ClassLoader loader) {
    for (String name : BY_SERVICE.getOrDefault(service.getSimpleName(), List.of())) {
      if (found.stream().noneMatch(provider -> provider.getClass().getName().equals(name))
          && loader.getResource(name.replace('.', '/') + ".class") != null) {
        throw new ConfigurationException(
            ("%s is on the class path, but META-INF/services/%s does not name it. A shaded jar"
                    + " must merge the service files: use ServicesResourceTransformer in Maven,"
                    + " or mergeServiceFiles() in Gradle.")
                .formatted(name, service.getName()));
      }
    }
  }
}
