package dev.nl2sql.internal.text;

/**
 * Takes the ending of a plural off a lower-case English word. Callers say how many letters the
 * shortest plural has, since a short word in s is often none: "gas", "news".
 */
public final class Singular {
  private Singular() {}

  /** Turns "orders" into "order", and "cities" into "city". */
  public static String of(String word, int shortestPlural) {
    return word.length() > 4 && word.endsWith("ies")
        ? word.substring(0, word.length() - 3) + "y"
        : withoutS(word, shortestPlural);
  }

  /** Drops the s alone, so that what is left is the start of the word. */
  public static String withoutS(String word, int shortestPlural) {
    return word.length() >= shortestPlural && word.endsWith("s") && !word.endsWith("ss")
        ? word.substring(0, word.length() - 1)
        : word;
  }
}
