package dev.nl2sql.http.internal;

import java.util.Locale;
import java.util.Map;

/** A wire protocol, and how people set it up. */
public enum Protocol {
  OPENAI,
  ANTHROPIC;

  /** Whether the variables hold a key or a URL for it. */
  public boolean isConfiguredIn(Variables variables) {
    return hasUrlIn(variables)
        || switch (this) {
          case OPENAI -> variables.has("OPENAI_API_KEY");
          case ANTHROPIC ->
              variables.has("ANTHROPIC_API_KEY") || variables.has("ANTHROPIC_AUTH_TOKEN");
        };
  }

  boolean hasUrlIn(Variables variables) {
    return variables.has(urlVariable())
        || (this == OPENAI && variables.has("AZURE_OPENAI_ENDPOINT"));
  }

  String urlVariable() {
    return name() + "_BASE_URL";
  }

  String urlHint() {
    return switch (this) {
      case OPENAI -> "usually ends in /v1";
      case ANTHROPIC -> "is what comes before /v1/messages";
    };
  }

  String description() {
    return switch (this) {
      case OPENAI -> "an OpenAI-compatible API";
      case ANTHROPIC -> "an Anthropic Messages API";
    };
  }

  Map<String, String> headers() {
    return this == ANTHROPIC ? Map.of("anthropic-version", "2023-06-01") : Map.of();
  }

  /** Whether the field holds unrelated settings, so that the application's join the client's. */
  boolean merges(String field) {
    return this == ANTHROPIC && field.equals("output_config");
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  String providerClass() {
    return switch (this) {
      case OPENAI -> "dev.nl2sql.openai.internal.OpenAiModelProvider";
      case ANTHROPIC -> "dev.nl2sql.anthropic.internal.AnthropicModelProvider";
    };
  }
}
