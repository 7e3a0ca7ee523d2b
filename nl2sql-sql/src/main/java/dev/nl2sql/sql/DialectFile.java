package dev.nl2sql.sql;

import dev.nl2sql.sql.internal.bundled.Bundled;
import java.util.ArrayList;
import java.util.List;

/** Reads a built-in dialect's word lists and writing rules from a resource with [sections]. */
final class DialectFile {
  private DialectFile() {}

  static Dialect.Builder read(String name, Dialect.Builder dialect) {
    String section = "";
    List<String> rules = new ArrayList<>();
    for (String line : text(name + ".txt").lines().map(String::strip).toList()) {
      if (line.startsWith("[")) {
        section = line;
      } else if (!line.isEmpty() && !line.startsWith("#")) {
        List<String> words = List.of(line.split(" ", -1));
        switch (section) {
          case "[reserved]" -> dialect.reservedWords(words);
          case "[functions]" -> dialect.functions(words);
          case "[table functions]" ->
              dialect.tableFunction(words.get(0), words.subList(1, words.size()));
          case "[translation]" -> dialect.translations(line);
          case "[rules]" -> rules.add(line);
          default -> throw new IllegalStateException("Unknown section " + section + " in " + name);
        }
      }
    }
    return rules.isEmpty() ? dialect : dialect.writingRules(rules);
  }

  private static String text(String resource) {
    return Bundled.text(DialectFile.class.getResourceAsStream(resource));
  }
}
