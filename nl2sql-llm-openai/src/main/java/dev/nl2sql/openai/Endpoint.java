package dev.nl2sql.openai;

import dev.nl2sql.ConfigurationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Request;

/** One operation of one model, and the credentials for it. */
final class Endpoint {
  private final Address address;
  private final HttpUrl url;
  private final String model;
  private final String keyVariable;
  private final Headers headers;
  private final boolean sendsCredentials;
  private final Secrets secrets;

  Endpoint(
      Address address,
      String path,
      String model,
      String key,
      String keyVariable,
      Map<String, String> extraHeaders) {
    this.address = address;
    this.url = address.base().newBuilder().addPathSegments(path).build();
    this.model = model;
    this.keyVariable = keyVariable;
    this.sendsCredentials = !key.isEmpty() || !extraHeaders.isEmpty();
    if (!key.matches("[ -~]*")) {
      throw new ConfigurationException(
          "The API key has a line break or another stray character inside it; copy it into "
              + keyVariable
              + " again.");
    }
    if (address.isOpenAi() && !sendsCredentials) {
      throw new ConfigurationException(
          "There is no API key for %s; set %s, or set OPENAI_BASE_URL to a server that needs none."
              .formatted(address, keyVariable));
    }
    var headers = new Headers.Builder().set("Accept", "application/json");
    if (!key.isEmpty()) {
      headers.set(
          address.isAzure() ? "api-key" : "Authorization",
          address.isAzure() ? key : "Bearer " + key);
    }
    extraHeaders.forEach(headers::set);
    this.headers = headers.build();

    List<String> secrets = new ArrayList<>(extraHeaders.values());
    secrets.add(key);
    for (String name : url.queryParameterNames()) {
      String value = url.queryParameter(name);
      if (value != null && !name.equals("api-version")) {
        secrets.add(value);
      }
    }
    this.secrets = new Secrets(secrets);
  }

  Request.Builder newRequest() {
    return new Request.Builder().url(url).headers(headers);
  }

  Address address() {
    return address;
  }

  String model() {
    return model;
  }

  String keyVariable() {
    return keyVariable;
  }

  boolean sendsCredentials() {
    return sendsCredentials;
  }

  Secrets secrets() {
    return secrets;
  }

  /** The address, fit to show. */
  @Override
  public String toString() {
    return secrets.hideWhole(address.toString());
  }
}
