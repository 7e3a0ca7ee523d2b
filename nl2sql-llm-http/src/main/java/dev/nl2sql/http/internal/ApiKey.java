package dev.nl2sql.http.internal;

import dev.nl2sql.ConfigurationException;
import okhttp3.Headers;

/**
 * A key and how it is sent.
 *
 * @param value empty if there is none
 * @param header the header that carries it
 * @param variable where messages tell people to put it
 * @param isRequired whether the server is known to need one
 */
public record ApiKey(String value, String header, String variable, boolean isRequired) {
  /** The header that carries a key as a bearer token. */
  public static final String BEARER = "Authorization";

  public ApiKey {
    if (!value.matches("[ -~]*")) {
      throw new ConfigurationException(
          "The API key has a line break or another stray character inside it; copy it into "
              + variable
              + " again.");
    }
  }

  void addTo(Headers.Builder headers) {
    if (!value.isEmpty()) {
      headers.set(header, header.equals(BEARER) ? "Bearer " + value : value);
    }
  }

  @Override
  public String toString() {
    return "ApiKey[" + variable + "]";
  }
}
