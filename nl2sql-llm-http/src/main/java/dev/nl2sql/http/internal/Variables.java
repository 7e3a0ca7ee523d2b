package dev.nl2sql.http.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nl2sql.ConfigurationException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** Environment variables, of which a blank one counts as unset. Errors never quote a value. */
public final class Variables {
  private final Map<String, String> values;

  public Variables(Map<String, String> values) {
    this.values = Map.copyOf(values);
  }

  public Optional<String> get(String name) {
    return Optional.ofNullable(values.get(name)).map(String::strip).filter(v -> !v.isEmpty());
  }

  public boolean has(String name) {
    return get(name).isPresent();
  }

  /** Passes the value, if set, to a setter that rejects what is not {@code expected}. */
  public void apply(String name, String expected, Consumer<String> setter) {
    try {
      get(name).ifPresent(setter);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new ConfigurationException(name + " must be " + expected + ".");
    }
  }

  /** Passes on each field of a variable that holds a JSON object. */
  private void applyFields(String name, String expected, BiConsumer<String, JsonNode> setter) {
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
  public void applyPatience(Consumer<Duration> timeout, IntConsumer maxRetries) {
    apply(
        "NL2SQL_MODEL_TIMEOUT",
        "a positive number of seconds",
        text ->
            timeout.accept(
                Duration.ofMillis(new BigDecimal(text).scaleByPowerOfTen(3).longValueExact())));
    apply(
        "NL2SQL_MODEL_RETRIES",
        "a whole number, 0 or more",
        text -> maxRetries.accept(Integer.parseInt(text)));
  }

  public void applyHeaders(BiConsumer<String, String> header) {
    applyFields(
        "NL2SQL_EXTRA_HEADERS",
        "a JSON object of HTTP headers, such as {\"X-Title\": \"shop\"}",
        (name, value) -> {
          if (value.isNull() || value.isContainerNode()) {
            throw new IllegalArgumentException("Not the value of a header");
          }
          header.accept(name, value.asText());
        });
  }

  /** Applies the variables that shape the requests of a chat model. */
  public void applyBody(IntConsumer maxOutputTokens, BiConsumer<String, JsonNode> extraBody) {
    apply(
        "NL2SQL_MAX_OUTPUT_TOKENS",
        "a positive whole number",
        text -> maxOutputTokens.accept(Integer.parseInt(text)));
    applyFields(
        "NL2SQL_EXTRA_BODY",
        "a JSON object such as {\"top_k\": 1}, without model, messages or stream",
        extraBody);
  }
}
