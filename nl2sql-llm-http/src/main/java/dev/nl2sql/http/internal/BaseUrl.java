package dev.nl2sql.http.internal;

import dev.nl2sql.ConfigurationException;
import okhttp3.HttpUrl;

/** Reads a base URL as people paste it. Errors never quote it: it may hold a key. */
public final class BaseUrl {
  private BaseUrl() {}

  /**
   * Returns the URL without the end of its path that {@code surplusPath} matches.
   *
   * @param variables where it may have come from
   */
  public static HttpUrl parse(String text, String surplusPath, String variables, String example) {
    HttpUrl url = HttpUrl.parse(text);
    if (url == null) {
      throw new ConfigurationException(
          "The model's base URL (%s) is not an http or https URL; write it like %s."
              .formatted(variables, example));
    }
    if (!url.username().isEmpty() || !url.password().isEmpty()) {
      throw new ConfigurationException(
          "The model's base URL holds a user name or password; pass it as the API key or as an"
              + " Authorization header instead.");
    }
    String path = url.encodedPath().replaceFirst(surplusPath, "");
    return url.newBuilder().encodedPath(path.isEmpty() ? "/" : path).build();
  }
}
