package dev.nl2sql.knowledge;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a Markdown document at its headings, and long sections at the best break that fits. */
final class MarkdownChunker {
  /** In Latin characters, of which a token holds about four; a Chinese character is a token. */
  private static final int MAX_WEIGHT = 1200;

  private static final int MAX_HEADING = 200;
  private static final Pattern HEADING =
      Pattern.compile(" {0,3}(#{1,6})(?:[ \t\u3000]|(?=\\p{IsHan}))(.*)");
  private static final Pattern UNDERLINE = Pattern.compile(" {0,3}(={3,}|-{3,})\\s*");
  private static final Pattern FENCE = Pattern.compile("\\s*(`{3,}|~{3,}).*");
  private static final Pattern FRONT_MATTER =
      Pattern.compile("(?s)\\A---\n[\\w-]+:.*?\n---(\n|\\z)");
  private static final Pattern TABLE_HEAD = Pattern.compile("(?m)^\\|.*+\n\\|[-:| ]+\n");
  private static final List<List<String>> BREAKS_BEST_FIRST =
      List.of(
          List.of("\n\n"),
          List.of("\n"),
          List.of(". ", "? ", "! ", "。", "？", "！"),
          List.of("; ", "；", "，"),
          List.of(" "));

  private final String document;
  private final NavigableMap<Integer, String> headings = new TreeMap<>();
  private final List<String> lines = new ArrayList<>();
  private final List<Passage> passages = new ArrayList<>();

  private MarkdownChunker(String document) {
    this.document = document;
  }

  static List<Passage> chunk(String title, String markdown) {
    MarkdownChunker chunker = new MarkdownChunker(title);
    chunker.read(FRONT_MATTER.matcher(markdown.replace("\r\n", "\n")).replaceFirst(""));
    return chunker.passages;
  }

  private void read(String markdown) {
    String fence = "";
    for (String line : markdown.lines().toList()) {
      Matcher heading = HEADING.matcher(line);
      Matcher opening = FENCE.matcher(line);
      if (!fence.isEmpty()) {
        fence = line.strip().startsWith(fence) ? "" : fence;
      } else if (opening.matches() && line.indexOf('`', opening.end(1)) < 0) {
        fence = opening.group(1);
      } else if (heading.matches() && line.length() <= MAX_HEADING) {
        startSection(heading.group(1).length(), heading.group(2).replaceFirst(" #+\\s*$", ""));
        continue;
      } else if (UNDERLINE.matcher(line).matches() && endsWithLoneLine()) {
        startSection(line.contains("=") ? 1 : 2, lines.remove(lines.size() - 1));
        continue;
      }
      lines.add(line.stripTrailing());
    }
    endSection();
  }

  private boolean endsWithLoneLine() {
    int last = lines.size() - 1;
    return last >= 0
        && !lines.get(last).isEmpty()
        && lines.get(last).length() <= MAX_HEADING
        && (last == 0 || lines.get(last - 1).isEmpty());
  }

  private void startSection(int level, String heading) {
    endSection();
    headings.tailMap(level, true).clear();
    headings.put(level, heading.strip());
  }

  private void endSection() {
    List<String> path = new ArrayList<>(headings.values());
    if (!headings.containsKey(1)) {
      path.add(0, document);
    }
    String title = String.join(" > ", path);
    String body = String.join("\n", lines).strip();
    lines.clear();
    String tableHead = "";
    for (int start = 0; start < body.length(); ) {
      int end = cut(body, start);
      // The rest of a table means nothing without its header.
      String chunk =
          (body.startsWith("|", start) && !body.startsWith("\n\n", start - 2) ? tableHead : "")
              + body.substring(start, end);
      tableHead =
          TABLE_HEAD
              .matcher(chunk)
              .results()
              .reduce((earlier, later) -> later)
              .map(head -> head.group())
              .orElse("");
      if (!chunk.isBlank()) {
        passages.add(new Passage(title, chunk.strip()));
      }
      start = end;
    }
  }

  private static int cut(String body, int start) {
    int end = start;
    for (int weight = 0; end < body.length() && weight < MAX_WEIGHT; ) {
      int character = body.codePointAt(end);
      weight += Character.isIdeographic(character) ? 4 : 1;
      end += Character.charCount(character);
    }
    if (end == body.length()) {
      return end;
    }
    String window = body.substring(start, end);
    for (List<String> breaks : BREAKS_BEST_FIRST) {
      int best =
          breaks.stream()
              .filter(window::contains)
              .mapToInt(mark -> window.lastIndexOf(mark) + mark.length())
              .max()
              .orElse(0);
      if (best > window.length() / 4) {
        return start + best;
      }
    }
    return end;
  }
}
