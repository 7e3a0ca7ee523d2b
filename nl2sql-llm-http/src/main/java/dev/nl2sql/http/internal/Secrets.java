package dev.nl2sql.http.internal;

import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes what a server says fit to show. Servers echo keys: whole, cut short, or partly starred. */
final class Secrets {
  private static final int FRAGMENT = 8;
  private static final int MAX_SCANNED = 8_000;
  private static final int MAX_SHOWN = 500;

  private final List<String> secrets;

  Secrets(List<String> secrets) {
    this.secrets = secrets.stream().filter(secret -> !secret.isEmpty()).toList();
  }

  /** Returns one short line with no piece of a secret and no control character. */
  String quote(String text) {
    String line =
        text.substring(0, Math.min(text.length(), MAX_SCANNED))
            .replaceAll("[\\s\\p{Cc}\\p{Cf}]+", " ")
            .strip();
    line = hide(line);
    return line.length() <= MAX_SHOWN ? line : line.substring(0, MAX_SHOWN) + "...";
  }

  /** For the application's own text, where a placeholder key such as "local" is just a word. */
  String hideWhole(String text) {
    String hidden = text;
    for (String secret : secrets) {
      hidden = secret.length() < 2 * FRAGMENT ? hidden : hidden.replace(secret, "***");
    }
    return hidden;
  }

  /** Returns the failure if it can be kept as a cause, which ends up in logs. */
  @Nullable Throwable ifHarmless(Throwable failure) {
    for (Throwable link = failure; link != null; link = link.getCause()) {
      String message = String.valueOf(link.getMessage());
      if (!hide(message).equals(message)) {
        return null;
      }
    }
    return failure;
  }

  private String hide(String text) {
    var hidden = new BitSet();
    for (String secret : secrets) {
      if (secret.length() < FRAGMENT) {
        Pattern.compile("(?<![\\w.-])" + Pattern.quote(secret) + "(?![\\w-])")
            .matcher(text)
            .results()
            .forEach(match -> hidden.set(match.start(), match.end()));
      }
      for (int i = 0; i + FRAGMENT <= text.length(); i++) {
        if (secret.contains(text.substring(i, i + FRAGMENT))) {
          hidden.set(i, i + FRAGMENT);
        }
      }
    }
    var shown = new StringBuilder();
    int from = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(from)) {
      shown.append(text, from, at).append("***");
      from = hidden.nextClearBit(at);
    }
    return shown.append(text, from, text.length()).toString();
  }
}
