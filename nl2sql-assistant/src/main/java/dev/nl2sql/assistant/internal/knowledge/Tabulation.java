package dev.nl2sql.assistant.internal.knowledge;

import dev.nl2sql.sql.internal.bundled.Bundled;
import java.util.List;

/** Reads this package's tables of words: a row a line, with " :: " between its cells. */
final class Tabulation {
  private Tabulation() {}

  static List<List<String>> rows(String resource) {
    return Bundled.lines(Tabulation.class.getResourceAsStream(resource))
        .map(line -> List.of(line.split(" :: ", -1)))
        .toList();
  }
}
