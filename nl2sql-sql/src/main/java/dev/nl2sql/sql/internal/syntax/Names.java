package dev.nl2sql.sql.internal.syntax;

import dev.nl2sql.sql.Dialect;
import java.util.Locale;

/** Turns names into keys that are equal exactly when the engine takes the names for the same. */
public final class Names {
  /** Starts the names that the guard makes up. Queries may not use it, so cannot capture them. */
  public static final String RESERVED_PREFIX = "nl2sql__";

  private Names() {}

  /** Returns the key of a name in the catalog, or in quotes. */
  public static String key(String stored, Dialect dialect) {
    return dialect.nameCase() == Dialect.NameCase.INSENSITIVE
        ? lower(stored)
        : cut(stored, dialect.maxNameBytes());
  }

  /** Returns a name without quotes as the engine would store it. */
  static String fold(String bare, Dialect dialect) {
    return switch (dialect.nameCase()) {
      case LOWER -> lower(bare);
      case UPPER -> bare.toUpperCase(Locale.ROOT);
      case EXACT, INSENSITIVE -> bare;
    };
  }

  /** Changes only ASCII letters, as engines do: the Kelvin sign must not become a k. */
  public static String lower(String text) {
    return shift(text, 'A', 'Z', 'a' - 'A');
  }

  static String upper(String text) {
    return shift(text, 'a', 'z', 'A' - 'a');
  }

  private static String shift(String text, char from, char to, int by) {
    char[] shifted = null;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= from && c <= to) {
        shifted = shifted == null ? text.toCharArray() : shifted;
        shifted[i] = (char) (c + by);
      }
    }
    return shifted == null ? text : new String(shifted);
  }

  private static String cut(String name, int maxBytes) {
    if (name.length() <= maxBytes / 3) {
      return name;
    }
    int bytes = 0;
    for (int i = 0; i < name.length(); i = name.offsetByCodePoints(i, 1)) {
      int c = name.codePointAt(i);
      bytes += c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
      if (bytes > maxBytes) {
        return name.substring(0, i);
      }
    }
    return name;
  }
}
