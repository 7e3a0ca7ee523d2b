package dev.nl2sql.semantic.internal.rules.words;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The general language that the rules know, English and Chinese at once. Immutable. */
public final class Vocabulary {
  private final Map<String, List<Word>> senses = new HashMap<>();

  /** Reads the vocabulary files. */
  public Vocabulary() {
    for (String file : List.of("english.txt", "chinese.txt")) {
      for (WordList line : WordList.read(file)) {
        String[] head = line.head().split(":", 2);
        add(new Word(Role.valueOf(head[0]), head.length > 1 ? head[1] : ""), line.phrases());
      }
    }
    add(new Word(Role.COMMA, ""), List.of(","));
    add(new Word(Role.STOP, ""), List.of(".", "?", "!", ";", ":", "。"));
  }

  /** Returns the senses of exactly these tokens. */
  public List<Word> senses(List<Token> tokens) {
    return senses.getOrDefault(key(tokens), List.of());
  }

  private void add(Word word, List<String> phrases) {
    for (String phrase : phrases) {
      // An ending such as 's is a token only after a word.
      String tokens = phrase.startsWith("'") ? phrase : key(Token.split(phrase));
      senses.computeIfAbsent(tokens, key -> new ArrayList<>()).add(word);
    }
  }

  private static String key(List<Token> tokens) {
    return tokens.stream().map(Token::text).collect(joining(" "));
  }
}
