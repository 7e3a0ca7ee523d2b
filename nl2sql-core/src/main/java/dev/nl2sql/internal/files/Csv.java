package dev.nl2sql.internal.files;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Splits delimited text into rows that know their lines. Cells are trimmed, blank rows dropped. */
public final class Csv {
  /** A row, and the line on which it starts. */
  public record Row(int line, List<String> cells) {}

  private final String text;
  private final char separator;
  private int position;
  private int line = 1;
  private int unclosedQuoteLine;

  private Csv(String text, char separator) {
    this.text = text;
    this.separator = separator;
  }

  /** Returns every row of a text whose lines end in {@code \n}; throws if a quote is left open. */
  public static List<Row> read(Path file, String text, char separator) {
    Csv csv = new Csv(text, separator);
    List<Row> rows = csv.rows(Integer.MAX_VALUE);
    if (csv.unclosedQuoteLine > 0) {
      throw Location.of(file, csv.unclosedQuoteLine)
          .error("a cell opens a quote that is never closed.");
    }
    return rows;
  }

  /** Returns the first rows, to try a separator. Never throws. */
  public static List<Row> peek(String text, char separator, int maxRows) {
    return new Csv(text, separator).rows(maxRows);
  }

  private List<Row> rows(int maxRows) {
    List<Row> rows = new ArrayList<>();
    while (position < text.length() && rows.size() < maxRows) {
      int firstLine = line;
      List<String> cells = new ArrayList<>();
      do {
        cells.add(
            cell().replace('\u00A0', ' ').replace('\u202F', ' ').replace('\u3000', ' ').strip());
      } while (position < text.length() && text.charAt(position++) == separator);
      line++;
      if (cells.stream().anyMatch(cell -> !cell.isEmpty())) {
        rows.add(new Row(firstLine, List.copyOf(cells)));
      }
    }
    return rows;
  }

  private String cell() {
    while (text.startsWith(" ", position)) {
      position++;
    }
    int start = position;
    if (text.startsWith("\"", start)) {
      int close = closingQuote(start + 1);
      String quoted = text.substring(start + 1, close < 0 ? text.length() : close);
      boolean spansLines = quoted.indexOf('\n') >= 0;
      int end = close < 0 ? text.length() : endOfCell(close + 1);
      boolean closed = close >= 0 && text.substring(close + 1, end).isBlank();
      // Typed by hand, '"A" means open' is a plain cell that happens to start with a quote.
      if (closed || spansLines || close < 0) {
        unclosedQuoteLine = closed || unclosedQuoteLine > 0 ? unclosedQuoteLine : line;
        line += (int) quoted.chars().filter(c -> c == '\n').count();
        position = end;
        return quoted.replace("\"\"", "\"");
      }
    }
    position = endOfCell(start);
    return text.substring(start, position);
  }

  private int closingQuote(int from) {
    int quote = text.indexOf('"', from);
    while (quote >= 0 && text.startsWith("\"", quote + 1)) {
      quote = text.indexOf('"', quote + 2);
    }
    return quote;
  }

  private int endOfCell(int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) != separator && text.charAt(end) != '\n') {
      end++;
    }
    return end;
  }
}
