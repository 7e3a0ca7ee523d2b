package dev.nl2sql.internal.files;

import java.util.Collection;
import java.util.Locale;

/** Suggests what a misspelled word was meant to be. */
public final class Spelling {
  private Spelling() {}

  /** Returns " Did you mean 'x'?", or "" if nothing is close. */
  public static String didYouMean(String written, Collection<String> known) {
    String word = written.toLowerCase(Locale.ROOT);
    String suggestion = "";
    int limit = Math.min(3, 1 + word.length() / 4);
    for (String candidate : known) {
      if (Math.abs(candidate.length() - word.length()) <= limit) {
        int distance = distance(word, candidate.toLowerCase(Locale.ROOT));
        if (distance <= limit) {
          suggestion = " Did you mean '" + candidate + "'?";
          limit = distance - 1;
        }
      }
    }
    return suggestion;
  }

  /** Returns the number of edits that turn one text into the other. */
  public static int distance(String a, String b) {
    int[] row = new int[b.length() + 1];
    for (int j = 0; j < row.length; j++) {
      row[j] = j;
    }
    for (int i = 1; i <= a.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j < row.length; j++) {
        int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
