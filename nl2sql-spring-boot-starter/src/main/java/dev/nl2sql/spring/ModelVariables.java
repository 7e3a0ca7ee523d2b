package dev.nl2sql.spring;

import static org.springframework.core.env.StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/**
 * Lays the properties of models over the environment's variables. The providers then choose, make
 * and close models just as they do without Spring, and the starter depends on none of them.
 */
final class ModelVariables {
  private ModelVariables() {}

  static Map<String, String> of(Nl2SqlProperties properties, ConfigurableEnvironment environment) {
    Map<String, String> variables = new HashMap<>();
    if (environment.getPropertySources().get(SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME)
        instanceof MapPropertySource system) {
      system.getSource().forEach((name, value) -> variables.put(name, String.valueOf(value)));
    }
    Map<String, String> given = new HashMap<>();
    properties.environment().forEach((name, value) -> given.put(variable(name), value));
    put(given, "NL2SQL_MODEL", properties.model());
    put(given, "NL2SQL_PROVIDER", properties.provider());
    put(given, "NL2SQL_EMBEDDING_MODEL", properties.embeddingModel());
    put(given, "OPENAI_BASE_URL", properties.openai().baseUrl());
    put(given, "OPENAI_API_KEY", properties.openai().apiKey());
    put(given, "ANTHROPIC_BASE_URL", properties.anthropic().baseUrl());
    put(given, "ANTHROPIC_API_KEY", properties.anthropic().apiKey());
    if (!properties.standbyModels().isEmpty()) {
      given.put("NL2SQL_STANDBY_MODELS", String.join(",", properties.standbyModels()));
    }
    given.forEach(ModelVariables::requireResolved);
    variables.putAll(given);
    return variables;
  }

  /** Spring may hand a map's key over as {@code nl2sql.json.mode} or {@code nl2sql-json-mode}. */
  private static String variable(String key) {
    return key.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
  }

  private static void put(Map<String, String> variables, String name, @Nullable String value) {
    if (value != null) {
      variables.put(name, value);
    }
  }

  /**
   * Spring binds a placeholder that it cannot resolve as it stands, and it would go out as a key.
   */
  private static void requireResolved(String variable, String value) {
    if (value.matches("\\$\\{[\\w.-]+}")) {
      throw new SetupException(
          "The nl2sql property that stands for %s is %s, which is not set."
              .formatted(variable, value),
          "Set it, or remove the property.");
    }
  }
}
