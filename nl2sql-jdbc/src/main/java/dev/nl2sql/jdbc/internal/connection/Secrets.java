package dev.nl2sql.jdbc.internal.connection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes passwords and tokens out of text that people will read. */
final class Secrets {
  private static final String KEY = "(?:password|passwd|pwd|secret|token|credentials?|key)\\d?";
  private static final Pattern SECRET_KEY = Pattern.compile("(?i).*" + KEY);
  private static final List<Pattern> IN_URL =
      List.of(
          Pattern.compile("(?i)" + KEY + "=(\\{[^}]*}|[^&;]+)"),
          Pattern.compile("//[^/:@]*:((?:(?![?;]\\w+=).)+)@"),
          Pattern.compile("(?i)jdbc:oracle:\\w+:[^/@]+/([^@]+)@"));

  private final List<String> known;

  private Secrets(List<String> known) {
    this.known = known;
  }

  /** Knows no secret by value, and so hides only what stands where a URL would hold one. */
  static Secrets none() {
    return new Secrets(List.of());
  }

  static Secrets of(String url, Properties properties) {
    List<String> found = inUrl(url);
    for (String key : properties.stringPropertyNames()) {
      if (SECRET_KEY.matcher(key).matches() && !properties.getProperty(key).isEmpty()) {
        found.add(properties.getProperty(key));
      }
    }
    return new Secrets(found);
  }

  String hide(String text) {
    List<String> secrets = inUrl(text);
    secrets.addAll(known);
    secrets.sort(Comparator.comparingInt(String::length).reversed());
    String hidden = text;
    for (String secret : secrets) {
      // Whole words only, or a password of one letter would blot out the sentence.
      hidden =
          hidden.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", "***");
    }
    return hidden;
  }

  boolean appearIn(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String message = String.valueOf(cause.getMessage());
      if (!hide(message).equals(message)) {
        return true;
      }
    }
    return false;
  }

  private static List<String> inUrl(String text) {
    List<String> found = new ArrayList<>();
    for (Pattern pattern : IN_URL) {
      for (Matcher matcher = pattern.matcher(text); matcher.find(); ) {
        found.add(matcher.group(1));
      }
    }
    return found;
  }
}
