package dev.nl2sql.semantic.internal.rules.words;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** A line of a vocabulary file: {@code HEAD = phrase, phrase}. */
record WordList(String head, List<String> phrases) {
  static List<WordList> read(String resource) {
    try (InputStream in = requireNonNull(WordList.class.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" = ", 2))
          .map(sides -> new WordList(sides[0], List.of(sides[1].split(", ", -1))))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
