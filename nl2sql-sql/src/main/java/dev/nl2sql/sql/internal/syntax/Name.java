package dev.nl2sql.sql.internal.syntax;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One identifier in a query.
 *
 * @param text the name as written, without quotes
 * @param key what the engine compares; see {@link Names}
 * @param token the index of its token
 */
public record Name(String text, String key, int token) {
  /** Returns the span of the name's token. */
  public Span span() {
    return new Span(token, token + 1);
  }

  /** Returns the parts joined with dots, for messages. */
  public static String join(List<Name> parts) {
    return parts.stream().map(Name::text).collect(Collectors.joining("."));
  }
}
