package dev.nl2sql.analysis;

/** Phrases for notes and messages. */
final class Wording {
  private Wording() {}

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
