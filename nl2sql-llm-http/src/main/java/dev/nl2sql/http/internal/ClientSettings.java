package dev.nl2sql.http.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nl2sql.ConfigurationException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** What every model's builder collects, checked as it is set. Not thread-safe. */
public final class ClientSettings {
  private static final Set<String> OWN_FIELDS = Set.of("model", "messages", "input", "system");

  private final Protocol protocol;
  private final Map<String, String> headers = new LinkedHashMap<>();
  private final ObjectNode extraBody = Json.object();
  private String model = "";
  private Duration timeout = Duration.ofMinutes(2);
  private int maxRetries = 2;

  public ClientSettings(Protocol protocol) {
    this.protocol = protocol;
  }

  public void model(String model) {
    this.model = model.strip();
  }

  /** The model's name, which must have been set. */
  public String model() {
    if (model.isEmpty()) {
      throw new ConfigurationException("No model is named; call model(...) on the builder.");
    }
    return model;
  }

  public void header(String name, String value) {
    if (!name.matches("[\\w!#$%&'*+.^`|~-]+") || !value.strip().matches("[ -~]*")) {
      throw new IllegalArgumentException("A header has a character that HTTP does not allow");
    }
    headers.put(name, value.strip());
  }

  public void extraBody(String field, @Nullable Object value) {
    if (OWN_FIELDS.contains(field)
        || (field.equals("stream") && value != null && Json.of(value).asBoolean())) {
      throw new IllegalArgumentException("The field " + field + " cannot be set this way");
    }
    extraBody.set(field, value == null ? null : Json.of(value));
  }

  public void timeout(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("timeout must be positive: " + timeout);
    }
    this.timeout = timeout;
  }

  public void maxRetries(int maxRetries) {
    if (maxRetries < 0) {
      throw new IllegalArgumentException("maxRetries must not be negative: " + maxRetries);
    }
    this.maxRetries = maxRetries;
  }

  /** Makes a client for the operation at {@code path}. The caller closes it. */
  public ApiClient client(HttpUrl base, String path, ApiKey key, long maxReplyBytes) {
    var endpoint = new Endpoint(protocol, base, path, model(), key, headers);
    return new ApiClient(endpoint, extraBody.deepCopy(), timeout, maxRetries, maxReplyBytes);
  }
}
