package dev.nl2sql.internal.privacy;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Cuts a text into the runs of words that could each be a stored value. */
final class Phrases {
  private static final Pattern WORD = Pattern.compile("\\p{IsHan}|[\\p{L}\\p{N}&&[^\\p{IsHan}]]+");
  private static final int MAX_WORDS = 6;
  private static final int MAX_LENGTH = 80;
  private static final int BATCH = 500;

  private Phrases() {}

  /** Each run as it was typed, in lower and upper case, and with capitals. */
  static List<List<String>> inBatches(String text) {
    List<MatchResult> words = WORD.matcher(text).results().toList();
    Set<String> phrases = new LinkedHashSet<>();
    for (int first = 0; first < words.size(); first++) {
      for (int last = first; last < Math.min(words.size(), first + MAX_WORDS); last++) {
        String typed = text.substring(words.get(first).start(), words.get(last).end());
        if (typed.length() > 1 && typed.length() <= MAX_LENGTH) {
          String lower = typed.toLowerCase(Locale.ROOT);
          phrases.addAll(List.of(typed, lower, typed.toUpperCase(Locale.ROOT), capitalized(lower)));
        }
      }
    }
    List<String> all = List.copyOf(phrases);
    return IntStream.iterate(0, from -> from < all.size(), from -> from + BATCH)
        .mapToObj(from -> all.subList(from, Math.min(all.size(), from + BATCH)))
        .toList();
  }

  static String capitalized(String lower) {
    StringBuilder text = new StringBuilder(lower);
    WORD.matcher(lower)
        .results()
        .forEach(
            word ->
                text.setCharAt(word.start(), Character.toUpperCase(lower.charAt(word.start()))));
    return text.toString();
  }
}
