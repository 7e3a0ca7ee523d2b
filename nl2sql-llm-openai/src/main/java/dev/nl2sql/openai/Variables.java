package dev.nl2sql.openai;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.ConfigurationException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Environment variables, of which a blank one counts as unset. Errors never quote a value. */
final class Variables {
  private final Map<String, String> values;

  Variables(Map<String, String> values) {
    this.values = Map.copyOf(values);
  }

  Optional<String> get(String name) {
    return Optional.ofNullable(values.get(name)).map(String::strip).filter(v -> !v.isEmpty());
  }

  boolean has(String name) {
    return get(name).isPresent();
  }

  boolean nameAnEndpoint() {
    return has("OPENAI_API_KEY") || has("OPENAI_BASE_URL") || has("AZURE_OPENAI_ENDPOINT");
  }

  /** Passes the value, if set, to a setter that rejects what is not {@code expected}. */
  void apply(String name, String expected, Consumer<String> setter) {
    try {
      get(name).ifPresent(setter);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new ConfigurationException(name + " must be " + expected + ".");
    }
  }

  /** Passes on each field of a variable that holds a JSON object. */
  void applyFields(String name, String expected, BiConsumer<String, JsonNode> setter) {
    apply(
        name,
        expected,
        text -> {
          JsonNode object = Json.parse(text);
          if (!object.isObject()) {
            throw new IllegalArgumentException("Not a JSON object");
          }
          object.properties().forEach(field -> setter.accept(field.getKey(), field.getValue()));
        });
  }

  /** Applies the variables that chat and embedding models share. */
  void applyPatience(OpenAiBuilder<?> builder) {
    apply(
        "NL2SQL_MODEL_TIMEOUT",
        "a positive number of seconds",
        text ->
            builder.timeout(
                Duration.ofMillis(new BigDecimal(text).scaleByPowerOfTen(3).longValueExact())));
    apply(
        "NL2SQL_MODEL_RETRIES",
        "a whole number, 0 or more",
        text -> builder.maxRetries(Integer.parseInt(text)));
  }

  void applyHeaders(OpenAiBuilder<?> builder) {
    applyFields(
        "NL2SQL_EXTRA_HEADERS",
        "a JSON object of HTTP headers, such as {\"X-Title\": \"shop\"}",
        (name, value) -> builder.header(name, value.asText()));
  }
}
