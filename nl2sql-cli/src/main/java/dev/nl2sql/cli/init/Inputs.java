package dev.nl2sql.cli.init;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.files.Location;
import dev.nl2sql.internal.files.TextFiles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The distinct questions or statements of a file. */
record Inputs(String name, List<Entry> entries) {
  private static final int MAX_ENTRIES = 1000;
  // The guard judges each piece, so a wrong cut can only lose a query.
  private static final Pattern QUOTED_OR_SEMICOLON =
      Pattern.compile("'[^']*+'|\"[^\"]*+\"|`[^`]*+`|--[^\n]*+|/\\*(?s:.*?)\\*/|;");
  private static final Pattern STATEMENT_OR_REMARK =
      Pattern.compile(
          "(?i)(select\\s.*\\bfrom|with|insert|update|delete|begin|commit|rollback)\\b|--|\\s*$");

  /** One question or statement. */
  record Entry(String text, Location location) {}

  /** Reads a question from each line. */
  static Inputs lines(Path file) {
    String text = TextFiles.read(file);
    return cut(file, text, Pattern.compile("\n").matcher(text).results().toList());
  }

  /** Reads SQL separated by semicolons; with none, by line ends or else by blank lines. */
  static Inputs statements(Path file) {
    String text = TextFiles.read(file);
    List<MatchResult> ends =
        QUOTED_OR_SEMICOLON
            .matcher(text)
            .results()
            .filter(token -> token.group().equals(";"))
            .toList();
    if (ends.isEmpty()) {
      boolean oneALine =
          text.lines().allMatch(line -> STATEMENT_OR_REMARK.matcher(line).lookingAt());
      ends = Pattern.compile(oneALine ? "\n" : "\n\\s*\n").matcher(text).results().toList();
    }
    return cut(file, text, ends);
  }

  private static Inputs cut(Path file, String text, List<MatchResult> separators) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    int start = 0;
    int line = 1;
    for (int i = 0; i <= separators.size(); i++) {
      boolean last = i == separators.size();
      String piece = text.substring(start, last ? text.length() : separators.get(i).start());
      String content = piece.strip();
      if (!content.lines().allMatch(part -> part.isBlank() || part.strip().startsWith("--"))) {
        int leading = lineEnds(piece.substring(0, piece.indexOf(content)));
        entries.putIfAbsent(content, new Entry(content, Location.of(file, line + leading)));
      }
      int next = last ? text.length() : separators.get(i).end();
      line += lineEnds(text.substring(start, next));
      start = next;
    }
    if (entries.isEmpty() || entries.size() > MAX_ENTRIES) {
      throw new ConfigurationException(
          "%s has %s distinct entries; give from 1 to %s."
              .formatted(file, entries.size(), MAX_ENTRIES));
    }
    return new Inputs(
        String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", ""),
        List.copyOf(entries.values()));
  }

  private static int lineEnds(String text) {
    return (int) text.chars().filter(c -> c == '\n').count();
  }
}
