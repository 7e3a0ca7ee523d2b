package dev.nl2sql.assistant.internal.suggest;

/** Regular English plurals. A name that ends in one s is taken to be one already. */
final class Plurals {
  private Plurals() {}

  static String of(String noun) {
    if (noun.matches("(?i).*(?:ss|x|ch|sh)")) {
      return noun + "es";
    }
    if (noun.matches("(?i).*[^aeiou]y")) {
      return noun.substring(0, noun.length() - 1) + "ies";
    }
    return noun.matches("(?i).*[a-rt-z]") ? noun + "s" : noun;
  }
}
