package dev.nl2sql.sql.internal.translate;

/** Says what has no translation. Whoever knows the place in the text turns it into a refusal. */
final class Untranslatable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Whether the construct is portable, and only the target lacks it. */
  final boolean lacking;

  Untranslatable(String message) {
    this(message, false);
  }

  Untranslatable(String message, boolean lacking) {
    super(message, null, false, false);
    this.lacking = lacking;
  }

  static Untranslatable notPortable(String what) {
    return new Untranslatable(what + " is not portable SQL.");
  }
}
