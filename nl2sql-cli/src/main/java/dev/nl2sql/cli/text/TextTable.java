package dev.nl2sql.cli.text;

import dev.nl2sql.QueryResult;
import dev.nl2sql.internal.json.ValueText;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** Lays a result out in columns for a terminal, one line a row, leaving nothing out. */
public final class TextTable {
  /** A longer cell sticks out, so that one essay does not pad every other row. */
  private static final int MAX_PADDED_WIDTH = 80;

  private static final int MAX_PADDED_DECIMALS = 4;

  private TextTable() {}

  /** Writes a header, a rule and the rows. */
  public static void write(QueryResult result, PrintWriter out) {
    write(result, "NULL", out);
  }

  /** The same, with other text for a null. It must not be empty or end in a digit. */
  public static void write(QueryResult result, String nothing, PrintWriter out) {
    List<Column> columns =
        IntStream.range(0, result.columns().size())
            .mapToObj(i -> Column.of(result, i, nothing))
            .toList();
    writeLine(columns, i -> columns.get(i).header(), out);
    writeLine(columns, i -> "-".repeat(columns.get(i).width()), out);
    for (int row = 0; row < result.rows().size(); row++) {
      int index = row;
      writeLine(columns, i -> columns.get(i).cells().get(index), out);
    }
  }

  private static void writeLine(List<Column> columns, IntFunction<String> cells, PrintWriter out) {
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      String cell = cells.apply(i);
      String padding = " ".repeat(Math.max(0, column.width() - width(cell)));
      out.print(i == 0 ? "" : "  ");
      if (column.numeric()) {
        out.print(padding + cell);
      } else {
        out.print(i == columns.size() - 1 ? cell : cell + padding);
      }
    }
    out.println();
  }

  private static String text(@Nullable Object value, String nothing) {
    if (value == null) {
      return nothing;
    }
    String text = Printable.line(ValueText.of(value));
    return text.equals(nothing) ? '"' + text + '"' : text;
  }

  /** The cells that the text takes on a terminal: two for CJK and emoji, none for an accent. */
  static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i += WCWidth.charCountForGraphemeCluster(text, i)) {
      width += Math.max(0, WCWidth.wcwidthForGraphemeCluster(text, i));
    }
    return width;
  }

  /**
   * Lines up the points of amounts such as 59, 4.5 and 0.25 by adding zeros. Nothing is rounded.
   */
  private static List<String> withEqualDecimals(List<String> numbers) {
    int decimals =
        numbers.stream()
            .filter(n -> n.contains("."))
            .mapToInt(n -> n.length() - n.indexOf('.') - 1)
            .max()
            .orElse(0);
    if (decimals > MAX_PADDED_DECIMALS) {
      return numbers;
    }
    // NULL, NaN and Infinity do not end in a digit.
    return numbers.stream()
        .map(
            n ->
                Character.isDigit(n.charAt(n.length() - 1))
                    ? new BigDecimal(n).setScale(decimals).toPlainString()
                    : n)
        .toList();
  }

  private record Column(String header, List<String> cells, int width, boolean numeric) {
    static Column of(QueryResult result, int index, String nothing) {
      String header = Printable.line(result.columns().get(index).name());
      List<String> cells =
          result.rows().stream().map(row -> text(row.get(index), nothing)).toList();
      boolean numeric =
          result.rows().stream().anyMatch(row -> row.get(index) instanceof Number)
              && result.rows().stream()
                  .allMatch(row -> row.get(index) == null || row.get(index) instanceof Number);
      cells = numeric ? withEqualDecimals(cells) : cells;
      int widest = cells.stream().mapToInt(TextTable::width).max().orElse(0);
      int width = Math.max(TextTable.width(header), Math.min(widest, MAX_PADDED_WIDTH));
      return new Column(header, cells, width, numeric);
    }
  }
}
