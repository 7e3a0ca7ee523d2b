package dev.nl2sql.internal.text;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;

/** Short fingerprints. They are stored, so the encoding must never change. */
public final class Digests {
  private Digests() {}

  /** Returns 32 hex digits for nested collections of values, each taken by its text. */
  public static String of(Collection<?> parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      add(parts, digest);
      return HexFormat.of().formatHex(digest.digest(), 0, 16);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  private static void add(Object part, MessageDigest digest) {
    if (part instanceof Collection<?> parts) {
      digest.update((parts.size() + "[").getBytes(StandardCharsets.UTF_8));
      parts.forEach(inner -> add(inner, digest));
    } else {
      String text = part.toString();
      digest.update((text.length() + ":" + text).getBytes(StandardCharsets.UTF_8));
    }
  }
}
