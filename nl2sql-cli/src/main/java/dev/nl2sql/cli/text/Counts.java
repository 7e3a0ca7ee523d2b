package dev.nl2sql.cli.text;

import java.util.Locale;

/** Says how many there are of something. */
public final class Counts {
  private Counts() {}

  /** For a noun whose plural takes an s. */
  public static String of(long count, String noun) {
    return of(count, noun, noun + "s");
  }

  /** Returns the like of "1 entry" or "1,200 entries". */
  public static String of(long count, String one, String many) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
  }
}
