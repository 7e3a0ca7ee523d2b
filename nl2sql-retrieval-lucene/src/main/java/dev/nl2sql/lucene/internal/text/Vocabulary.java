package dev.nl2sql.lucene.internal.text;

import dev.nl2sql.lucene.internal.cache.BoundedCache;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The numbered terms of an index, and the ones that a question's word may stand for. Once all are
 * added, it is thread-safe.
 */
public final class Vocabulary {
  private static final int MOST_VARIANTS = 24;

  private final Map<String, Integer> byStem = new HashMap<>();
  private final Map<String, Integer> byWord = new HashMap<>();
  private final List<String> stems = new ArrayList<>();
  private final List<String> words = new ArrayList<>();

  /** Terms by their first letter, last three letters, and Chinese characters. */
  private final Map<String, List<Integer>> byPart = new HashMap<>();

  private final BoundedCache<String, List<Variant>> variants = new BoundedCache<>(4_096);

  /**
   * A term that a word may stand for.
   *
   * @param strength 1 for the word itself in any inflection, less for a guess
   */
  public record Variant(int term, float strength) {}

  /** Returns the number of {@code word}'s term, which is added if it is new. */
  public int add(String word) {
    return byWord.computeIfAbsent(
        word, k -> byStem.computeIfAbsent(Lexicon.stem(word), stem -> register(word, stem)));
  }

  /** How many terms there are. */
  public int size() {
    return words.size();
  }

  /** The first word that was added for {@code term}. */
  public String word(int term) {
    return words.get(term);
  }

  /** The number of the term with this stem, or -1. */
  public int find(String stem) {
    return byStem.getOrDefault(stem, -1);
  }

  /** The terms that {@code word} may stand for: itself, or shortened, run together or misspelt. */
  public List<Variant> variants(Word word) {
    return variants.get(word.text(), k -> findVariants(word));
  }

  private int register(String word, String stem) {
    int term = words.size();
    words.add(word);
    stems.add(stem);
    parts(word).forEach(part -> byPart.computeIfAbsent(part, k -> new ArrayList<>()).add(term));
    return term;
  }

  private static List<String> parts(String word) {
    if (Character.isIdeographic(word.codePointAt(0))) {
      return word.codePoints().distinct().mapToObj(Character::toString).toList();
    }
    if (word.length() < 3 || Character.isDigit(word.charAt(0))) {
      return List.of();
    }
    return List.of(word.substring(0, 1), "-" + word.substring(word.length() - 3));
  }

  private List<Variant> findVariants(Word word) {
    Map<Integer, Float> found = new HashMap<>();
    int exact = find(word.stem());
    if (exact >= 0) {
      found.put(exact, 1f);
    }
    List<String> expansion = Lexicon.expansion(word.text());
    expansion.stream()
        .map(full -> find(Lexicon.stem(full)))
        .filter(term -> term >= 0)
        .forEach(term -> found.putIfAbsent(term, 0.9f));
    List<String> parts = new ArrayList<>(parts(word.text()));
    parts.addAll(parts(word.stem()));
    for (String part : parts.stream().distinct().toList()) {
      for (int term : byPart.getOrDefault(part, List.of())) {
        float strength =
            word.isHan() ? sharedCharacter(word, term) : likeness(word, term, exact >= 0);
        if (strength > 0) {
          found.putIfAbsent(term, strength);
        }
      }
    }
    return found.entrySet().stream()
        .sorted(
            Map.Entry.<Integer, Float>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(MOST_VARIANTS)
        .map(entry -> new Variant(entry.getKey(), entry.getValue()))
        .toList();
  }

  /** A word of one character hides in the pairs of the other side. */
  private float sharedCharacter(Word word, int term) {
    return words.get(term).length() == 1 ? 0.7f : word.text().length() == 1 ? 0.4f : 0.15f;
  }

  private float likeness(Word word, int term, boolean spelledRight) {
    String text = word.text();
    String stem = word.stem();
    String other = words.get(term);
    String otherStem = stems.get(term);
    // Short words are one letter away from many others.
    boolean comparable = text.length() > 5 || text.regionMatches(0, other, 0, 2);
    if (!spelledRight
        && comparable
        && (Spelling.isTypo(text, other) || Spelling.isTypo(stem, otherStem))) {
      return text.length() > 5 ? 0.75f : 0.5f;
    }
    if (stem.length() >= 4
        && (other.startsWith(stem) || other.endsWith(stem) || other.endsWith(text))) {
      return 0.3f + 0.4f * stem.length() / other.length();
    }
    if (otherStem.length() >= 4 && (text.startsWith(otherStem) || stem.endsWith(otherStem))) {
      return 0.3f + 0.4f * otherStem.length() / text.length();
    }
    boolean clipped = other.length() == 3 && text.length() > 4 && text.startsWith(other);
    return clipped
        ? 0.3f
        : Spelling.isContraction(other, text) || Spelling.isContraction(text, other) ? 0.35f : 0;
  }
}
