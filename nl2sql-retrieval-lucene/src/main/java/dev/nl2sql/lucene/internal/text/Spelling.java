package dev.nl2sql.lucene.internal.text;

/** Ways in which two spellings can stand for one word. */
public final class Spelling {
  private Spelling() {}

  /** Whether the two differ by one slip of the keyboard, or by two if they are long. */
  public static boolean isTypo(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    int allowed = shorter >= 8 ? 2 : shorter >= 4 && a.length() + b.length() > 8 ? 1 : 0;
    return allowed > 0 && withinEdits(a, 0, b, 0, allowed);
  }

  /** Whether {@code brief} is {@code word} with its vowels and more left out, as "dept" is. */
  public static boolean isContraction(String brief, String word) {
    if (brief.length() < 3
        || word.length() <= brief.length()
        || brief.charAt(0) != word.charAt(0)) {
      return false;
    }
    int at = 0;
    for (int i = 1; i < brief.length(); i++) {
      char letter = brief.charAt(i);
      if (i > 1 && "aeiou".indexOf(letter) >= 0) {
        return false;
      }
      at = word.indexOf(letter, at + 1);
      if (at < 0) {
        return false;
      }
    }
    // With a vowel, three letters are too often a word of their own: "car" is not "character".
    return brief.length() > 3 || "aeiou".indexOf(brief.charAt(1)) < 0;
  }

  /** An edit inserts, drops or changes a letter, or swaps two neighbours. */
  private static boolean withinEdits(String a, int i, String b, int j, int edits) {
    while (i < a.length() && j < b.length() && a.charAt(i) == b.charAt(j)) {
      i++;
      j++;
    }
    int restOfA = a.length() - i;
    int restOfB = b.length() - j;
    if (restOfA == 0 || restOfB == 0) {
      return restOfA + restOfB <= edits;
    }
    if (edits == 0 || Math.abs(restOfA - restOfB) > edits) {
      return false;
    }
    boolean swapped =
        restOfA > 1
            && restOfB > 1
            && a.charAt(i) == b.charAt(j + 1)
            && a.charAt(i + 1) == b.charAt(j);
    return withinEdits(a, i + 1, b, j + 1, edits - 1)
        || withinEdits(a, i + 1, b, j, edits - 1)
        || withinEdits(a, i, b, j + 1, edits - 1)
        || (swapped && withinEdits(a, i + 2, b, j + 2, edits - 1));
  }
}
