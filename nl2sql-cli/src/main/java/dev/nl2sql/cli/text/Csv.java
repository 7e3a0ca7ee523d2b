package dev.nl2sql.cli.text;

import dev.nl2sql.QueryResult;
import dev.nl2sql.ResultColumn;
import dev.nl2sql.internal.json.ValueText;
import java.io.PrintWriter;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes CSV in which NULL is an empty field, empty text is {@code ""}, and nothing computes. */
public final class Csv {
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|[\\s\\h]*+[-=+@＝＋－＠]");
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++(\\.\\d*+)?|\\.\\d++)([eE][-+]?\\d++)?");

  // Where the comma is the decimal mark, spreadsheets split at semicolons.
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]|^\\s|\\s$|^$");

  private Csv() {}

  /**
   * Writes a header and the rows.
   *
   * @param terminal whether control characters are to be shown by their codes instead of kept
   */
  public static void write(QueryResult result, PrintWriter out, boolean terminal) {
    writeRow(result.columns().stream().map(ResultColumn::name).toList(), out, terminal);
    result.rows().forEach(row -> writeRow(row, out, terminal));
  }

  private static void writeRow(
      List<? extends @Nullable Object> values, PrintWriter out, boolean terminal) {
    StringJoiner row = new StringJoiner(",", "", "\n");
    values.forEach(value -> row.add(field(value)));
    out.print(terminal ? Printable.lines(row.toString()) : row.toString());
  }

  private static String field(@Nullable Object value) {
    if (value == null) {
      return "";
    }
    String text = ValueText.of(value);
    if (!(value instanceof Number)
        && FORMULA.matcher(text).lookingAt()
        && !NUMBER.matcher(text).matches()) {
      text = "'" + text;
    }
    return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }
}
