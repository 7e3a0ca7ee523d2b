package dev.nl2sql.semantic.internal.rules.words;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How people and schemas spell the same name, and what the words of a name tell. Immutable. */
public final class Naming {
  /** The classes of words in names; names.txt explains them. */
  public enum Sort {
    LABEL,
    ASKS_LABEL,
    NAME_PART,
    HEAD,
    DATE,
    RATIO,
    RANK,
    DIRECTED,
    TERSE,
    GENERIC,
    SUFFIX,
    PREFIX,
    KEY,
    YEAR,
    WHEN,
    CREATION,
    ADDITIVE
  }

  private final Map<String, List<String>> same = new HashMap<>();
  private final Map<Sort, List<String>> sorts = new EnumMap<>(Sort.class);

  /** Reads the word lists. */
  public Naming() {
    for (WordList line : WordList.read("names.txt")) {
      if (line.head().equals("SAME")) {
        List<String> standard = stems(line.phrases().get(0));
        line.phrases().stream().skip(1).forEach(other -> same.put(singular(other), standard));
      } else {
        sorts.put(Sort.valueOf(line.head()), line.phrases().stream().map(this::key).toList());
      }
    }
  }

  /** Returns a name's words in their standard spelling; a run of Chinese is one word. */
  public List<String> stems(String name) {
    List<String> stems = new ArrayList<>();
    Token before = null;
    for (Token token : Token.split(name)) {
      if (token.kind() == Token.Kind.HAN && before != null && before.kind() == Token.Kind.HAN) {
        stems.add(stems.remove(stems.size() - 1) + token.text());
      } else {
        stems.addAll(stems(token));
      }
      before = token;
    }
    return stems;
  }

  private List<String> stems(Token token) {
    if (token.kind() == Token.Kind.QUOTE) {
      return List.of();
    }
    String stem = token.kind() == Token.Kind.WORD ? singular(token.text()) : token.text();
    return same.getOrDefault(stem, List.of(stem));
  }

  /** Returns what is equal for all spellings of a name: plural or not, spaced or run together. */
  public String key(String name) {
    return String.join("", stems(name));
  }

  /** Returns the key of an identifier such as {@code unitPrice}. */
  public String keyOfName(String identifier) {
    return key(Token.spelledOut(identifier));
  }

  /** Returns the words of a table's name, without a prefix such as {@code tbl}. */
  public List<String> tableStems(String table) {
    List<String> stems = stems(Token.spelledOut(table).replaceFirst("(?<=..)表$", ""));
    return stems.size() > 1 && is(Sort.PREFIX, stems.get(0))
        ? stems.subList(1, stems.size())
        : stems;
  }

  /** Returns a token's part of a {@link #key(String)}. */
  public String key(Token token) {
    return String.join("", stems(token));
  }

  /** Whether a key is in a class. */
  public boolean is(Sort sort, String key) {
    return all(sort).contains(key);
  }

  /** Returns the keys of a class, in the file's order. */
  public List<String> all(Sort sort) {
    return sorts.getOrDefault(sort, List.of());
  }

  /** Whether a word looks like an English plural. */
  public static boolean isPlural(String word) {
    return word.equals("people")
        || (word.length() > 2 && word.endsWith("s") && !word.matches(".*(ss|us|is)"));
  }

  /** Returns the forms that a verb may take before a date: hired, shipped, opened. */
  public static List<String> pastForms(String stem) {
    String last = stem.substring(stem.length() - 1);
    return List.of(stem, stem + "d", stem + "ed", stem + last + "ed");
  }

  /** Not always a word, but the same for a noun and its plural: movie, movies; city, cities. */
  private static String singular(String word) {
    if (word.length() > 4 && (word.endsWith("ies") || word.endsWith("ie"))) {
      return word.substring(0, word.lastIndexOf('i')) + "y";
    }
    if (word.endsWith("es") && word.matches(".+(ss|x|ch|sh|tus|pus|nus|bus|ro|to)es")) {
      return word.substring(0, word.length() - 2);
    }
    return word.endsWith("s") && isPlural(word) ? word.substring(0, word.length() - 1) : word;
  }
}
