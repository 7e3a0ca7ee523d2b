package dev.nl2sql.assistant.internal.dashboard;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Reads the addresses that people paste, and admits only those that are safe to link to. */
public final class Addresses {
  private static final int MAX_LENGTH = 8_000;

  // Browsers show these as they are, but a URI may not hold them.
  private static final Pattern UNESCAPED = Pattern.compile("[ \"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})");

  private Addresses() {}

  public static URI of(String written) {
    if (written.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "An address may have at most " + MAX_LENGTH + " characters.");
    }
    URI url;
    try {
      url =
          new URI(
              UNESCAPED
                  .matcher(written.replace('\u00a0', ' ').strip())
                  .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0))));
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException("The address is not valid: " + e.getReason() + ".", e);
    }
    String authority = url.getRawAuthority();
    if (authority == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
      throw new IllegalArgumentException("The address must start with http:// or https://.");
    }
    if (authority.contains("@")) {
      throw new IllegalArgumentException(
          "The address must not hold a user name or password, since it is shown to users.");
    }
    if (authority.contains("%")) {
      throw new IllegalArgumentException("The address has a space or a sign in its host's name.");
    }
    return url;
  }

  public static String encode(String part) {
    return URLEncoder.encode(part, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
