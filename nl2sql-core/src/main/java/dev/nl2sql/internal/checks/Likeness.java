package dev.nl2sql.internal.checks;

import dev.nl2sql.internal.files.Spelling;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Judges whether two texts are spellings of one value. */
final class Likeness {
  private static final Pattern DECORATION = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final Pattern NOT_DIGITS = Pattern.compile("\\D+");
  private static final int MAX_LENGTH = 200;
  private static final double NEAR = 0.65;

  private static final List<Set<String>> TRUTHS =
      List.of(Set.of("1", "t", "true", "y", "yes", "是"), Set.of("0", "f", "false", "n", "no", "否"));

  private Likeness() {}

  /** Returns 1 for texts that differ only in case, accents, spaces and punctuation; 0 if unlike. */
  static double of(String one, String other) {
    String a = letters(one);
    String b = letters(other);
    if (!a.equals(b) && TRUTHS.stream().anyMatch(words -> words.contains(a) && words.contains(b))) {
      return NEAR;
    } else if (a.codePoints().noneMatch(Character::isLetter)) {
      // In a number or a date, signs and points matter.
      return unpadded(one).equals(unpadded(other)) ? 1 : 0;
    } else if (a.equals(b)) {
      return 1;
    }
    String shorter = a.length() <= b.length() ? a : b;
    String longer = a.length() <= b.length() ? b : a;
    // Order 1041 is no misspelling of order 1047.
    if (shorter.isEmpty()
        || Math.max(one.length(), other.length()) > MAX_LENGTH
        || !digits(a).equals(digits(b))) {
      return 0;
    }
    double share = (double) shorter.length() / longer.length();
    // A run of Chinese has no spaces to show where its words begin.
    boolean part =
        shorter.codePoints().anyMatch(Character::isIdeographic)
            ? longer.contains(shorter)
            : longer.startsWith(shorter) || hasWord(one, b) || hasWord(other, a);
    if (part) {
      return NEAR + 0.3 * share;
    } else if (initials(one).equals(b) || initials(other).equals(a)) {
      return NEAR;
    }
    double alike = share < NEAR ? 0 : 1 - (double) Spelling.distance(a, b) / longer.length();
    return alike >= NEAR ? alike : 0;
  }

  /** Returns the text with each digit as 9, by which two dates show that they have one format. */
  static String shape(String text) {
    return text.replaceAll("\\d", "9");
  }

  private static String unpadded(String number) {
    return number.strip().replaceFirst("^0+(?=\\d)", "");
  }

  private static String letters(String text) {
    String decomposed = Normalizer.normalize(text, Normalizer.Form.NFKD);
    return DECORATION.matcher(decomposed.toLowerCase(Locale.ROOT)).replaceAll("");
  }

  private static String digits(String text) {
    return NOT_DIGITS.matcher(text).replaceAll("");
  }

  private static boolean hasWord(String text, String start) {
    List<String> words = DECORATION.splitAsStream(text).map(Likeness::letters).toList();
    return start.length() > 2
        && IntStream.range(0, words.size())
            .anyMatch(i -> String.join("", words.subList(i, words.size())).startsWith(start));
  }

  private static String initials(String text) {
    return DECORATION
        .splitAsStream(text.toLowerCase(Locale.ROOT))
        .filter(word -> !word.isEmpty())
        .map(word -> word.substring(0, 1))
        .collect(Collectors.joining());
  }
}
