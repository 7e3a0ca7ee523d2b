package dev.nl2sql.internal.text;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells whether a text says anything beyond what is known already. */
public final class OpenWords {
  /** Words that say how to compute, not what to compute it from. */
  private static final Set<String> OPERATIONS =
      Set.of(
          ("about above across after all also and any are ascending average before below between"
                  + " both but can count descending did different distinct does each every fewest"
                  + " find for from give greater had has have highest how information largest least"
                  + " less list lowest many maximum mean minimum more most much name not number one"
                  + " only order per please return show smallest sort sorted sum tell than that the"
                  + " their them there these they those top total two was were what where which who"
                  + " whose with without")
              .split(" "));

  private static final Pattern WORD = Pattern.compile("\\p{IsHan}+|[\\p{L}\\p{N}]{3,}|\\d+");
  private static final Pattern PLURAL = Pattern.compile("(?<=\\p{L}{3})(ies|s)$");

  private OpenWords() {}

  /** Whether {@code text} has a word that names no operation and is no part of {@code known}. */
  public static boolean remain(String text, String known) {
    String folded = known.toLowerCase(Locale.ROOT);
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .filter(word -> !OPERATIONS.contains(word))
        .anyMatch(word -> !folded.contains(PLURAL.matcher(word).replaceFirst("")));
  }
}
