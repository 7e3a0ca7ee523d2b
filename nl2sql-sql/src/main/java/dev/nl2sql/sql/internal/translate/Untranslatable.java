package dev.nl2sql.sql.internal.translate;

/** Says what has no translation. Whoever knows the place in the text turns it into a refusal. */
final class Untranslatable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Untranslatable(String message) {
    super(message, null, false, false);
  }

  static Untranslatable notPortable(String what) {
    return new Untranslatable(what + " is not portable SQL.");
  }
}
