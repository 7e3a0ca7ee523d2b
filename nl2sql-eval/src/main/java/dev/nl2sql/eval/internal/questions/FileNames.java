package dev.nl2sql.eval.internal.questions;

import java.util.regex.Pattern;

/** Keeps names that come from a question file from leading anywhere else. */
public final class FileNames {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_. -]*");

  private FileNames() {}

  /** Whether the name means nothing special in a path or a URL. */
  public static boolean isPlain(String name) {
    return PLAIN.matcher(name).matches();
  }
}
