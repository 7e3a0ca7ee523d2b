package dev.nl2sql.lucene.internal.text;

import dev.nl2sql.sql.internal.bundled.Bundled;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.tartarus.snowball.ext.EnglishStemmer;

/** What is known about English and Chinese words apart from any database. */
public final class Lexicon {
  private static final Set<String> STOP_WORDS = words("stop-words.txt");
  private static final Set<String> OPERATORS = words("operator-words.txt");
  private static final Set<String> NUMBERS = words("number-words.txt");
  private static final Set<String> NAME_PARTS = words("name-parts.txt");
  private static final Map<String, List<String>> ABBREVIATIONS = pairs("abbreviations.txt");
  private static final Map<String, List<String>> IRREGULAR = pairs("irregular-forms.txt");

  private Lexicon() {}

  /** Whether {@code word} says nothing about which data is meant: "the", "which", "哪些". */
  public static boolean isStopWord(String word) {
    return STOP_WORDS.contains(word);
  }

  /** Whether {@code word} more often says what to compute than from what: "average", "top". */
  public static boolean isOperator(String word) {
    return OPERATORS.contains(word);
  }

  /** Whether {@code word} spells a number: "five", "third", "五". */
  public static boolean isNumber(String word) {
    return NUMBERS.contains(word);
  }

  /** Whether {@code word} is common in the names of tables and columns. */
  public static boolean isNamePart(String word) {
    return NAME_PARTS.contains(word) || ABBREVIATIONS.containsKey(word);
  }

  /** The words that a customary abbreviation stands for; none if {@code word} is not one. */
  public static List<String> expansion(String word) {
    return ABBREVIATIONS.getOrDefault(word, List.of());
  }

  /** The form that all inflections of {@code word} share. */
  public static String stem(String word) {
    if (word.length() < 3 || word.charAt(0) > 'z') {
      return word;
    }
    List<String> regular = IRREGULAR.get(word);
    EnglishStemmer stemmer = new EnglishStemmer();
    stemmer.setCurrent(regular == null ? word : regular.get(0));
    stemmer.stem();
    return stemmer.getCurrent();
  }

  private static Set<String> words(String resource) {
    return lines(resource).stream().flatMap(List::stream).collect(Collectors.toUnmodifiableSet());
  }

  /** Reads entries such as {@code dob=date+birth}. */
  private static Map<String, List<String>> pairs(String resource) {
    Map<String, List<String>> pairs = new HashMap<>();
    for (String entry : words(resource)) {
      List<String> parts = List.of(entry.split("[=+]"));
      pairs.put(parts.get(0), parts.subList(1, parts.size()));
    }
    return Map.copyOf(pairs);
  }

  private static List<List<String>> lines(String resource) {
    return Bundled.lines(Lexicon.class.getResourceAsStream(resource))
        .map(line -> List.of(line.strip().split(" +")))
        .toList();
  }
}
