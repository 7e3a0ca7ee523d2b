package dev.nl2sql.lucene.internal.text;

import dev.nl2sql.internal.text.Singular;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns the names of one catalog into words: {@code custOrderQty} and {@code customerorderqty} both
 * become "customer", "order", "quantity". Run-together names are split into common name parts and
 * the words that other names of the catalog show separately. Not thread-safe.
 */
public final class NameAnalyzer {
  private static final int LONGEST_COMPOUND = 64;

  private final Set<String> known = new HashSet<>();
  private final Set<String> whole = new HashSet<>();
  private final Map<String, List<String>> splits = new HashMap<>();
  private final Map<String, List<String>> analyzed = new HashMap<>();

  /** Learns the words of {@code names}. */
  public NameAnalyzer(Set<String> names) {
    for (String name : names) {
      List<String> words = Token.splitHumps(name).stream().map(Token::text).toList();
      for (String word : words) {
        if (word.length() > 3) {
          known.add(word);
          known.add(singular(word));
        }
      }
      // Whoever writes subnet_id takes "subnet" for one word.
      if (words.size() == 2 && words.get(1).equals("id")) {
        whole.add(words.get(0));
      }
    }
  }

  /** Returns the words of {@code name}, in lower case and not stemmed. */
  public List<String> words(String name) {
    return analyzed.computeIfAbsent(name, this::analyze);
  }

  private List<String> analyze(String name) {
    List<String> words = new ArrayList<>();
    for (Word word : Word.inName(name)) {
      for (String part :
          word.kind() == Token.Kind.WORD
              ? splits.computeIfAbsent(word.text(), this::split)
              : List.of(word.text())) {
        List<String> expansion = Lexicon.expansion(part);
        words.addAll(expansion.isEmpty() ? List.of(part) : expansion);
      }
    }
    return List.copyOf(words);
  }

  /**
   * Splits into the fewest known words, and those again; the word stays whole if there are none.
   */
  private List<String> split(String word) {
    int length = word.length();
    if (length < 5
        || length > LONGEST_COMPOUND
        || isCommon(word)
        || whole.contains(singular(word))) {
      return List.of(word);
    }
    int[] parts = new int[length + 1];
    int[] previous = new int[length + 1];
    Arrays.fill(parts, 1, length + 1, length);
    for (int end = 2; end <= length; end++) {
      for (int start = end == length ? 1 : 0; start <= end - 2; start++) {
        if (parts[start] + 1 < parts[end] && isPart(word.substring(start, end), end == length)) {
          parts[end] = parts[start] + 1;
          previous[end] = start;
        }
      }
    }
    if (parts[length] == length) {
      return List.of(word);
    }
    List<String> words = new ArrayList<>();
    for (int end = length; end > 0; end = previous[end]) {
      words.addAll(0, split(word.substring(previous[end], end)));
    }
    return words;
  }

  private boolean isPart(String part, boolean last) {
    if (part.length() == 2) {
      return last && part.equals("id");
    }
    // "age" ends too many words that have nothing to do with it: "percentage", "package".
    return !(last && part.equals("age")) && (known.contains(part) || isCommon(part));
  }

  private static boolean isCommon(String word) {
    return Lexicon.isNamePart(word) || Lexicon.isNamePart(singular(word));
  }

  private static String singular(String word) {
    return Singular.withoutS(word, 5);
  }
}
