package dev.nl2sql.http.internal;

import dev.nl2sql.ConfigurationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Request;

/** One operation of one model, and the credentials for it. */
public final class Endpoint {
  private final Protocol protocol;
  private final HttpUrl base;
  private final HttpUrl url;
  private final String model;
  private final String keyVariable;
  private final Headers headers;
  private final boolean sendsCredentials;
  private final Secrets secrets;

  Endpoint(
      Protocol protocol,
      HttpUrl base,
      String path,
      String model,
      ApiKey key,
      Map<String, String> extraHeaders) {
    this.protocol = protocol;
    this.base = base;
    this.url = base.newBuilder().addPathSegments(path).build();
    this.model = model;
    this.keyVariable = key.variable();
    this.sendsCredentials = !key.value().isEmpty() || !extraHeaders.isEmpty();
    if (key.isRequired() && !sendsCredentials) {
      throw new ConfigurationException(
          "There is no API key for %s; set %s, or set %s to a server that needs none."
              .formatted(withoutQuery(base), keyVariable, protocol.urlVariable()));
    }
    var headers = new Headers.Builder().set("Accept", "application/json");
    protocol.headers().forEach(headers::set);
    key.addTo(headers);
    extraHeaders.forEach(headers::set);
    this.headers = headers.build();

    List<String> secrets = new ArrayList<>(extraHeaders.values());
    secrets.add(key.value());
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

  Protocol protocol() {
    return protocol;
  }

  public String model() {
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
    return secrets.hideWhole(withoutQuery(base));
  }

  private static String withoutQuery(HttpUrl url) {
    return url.newBuilder().query(null).fragment(null).toString();
  }
}
