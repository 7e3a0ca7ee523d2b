package dev.nl2sql.semantic.internal.rules.words;

import dev.nl2sql.sql.internal.bundled.Bundled;
import java.util.List;

/** A line of a vocabulary file: {@code HEAD = phrase, phrase}. */
record WordList(String head, List<String> phrases) {
  static List<WordList> read(String resource) {
    return Bundled.lines(WordList.class.getResourceAsStream(resource))
        .map(line -> line.split(" = ", 2))
        .map(sides -> new WordList(sides[0], List.of(sides[1].split(", ", -1))))
        .toList();
  }
}
