package dev.nl2sql.cli.sheet;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.nl2sql.ConfigurationException;
import dev.nl2sql.internal.files.Csv;
import dev.nl2sql.internal.files.Csv.Row;
import dev.nl2sql.internal.files.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a CSV file as people save it. */
public final class CsvSheet {
  /** The most lines of a file, and by default the most rows of a query. */
  public static final int MAX_ROWS = 1_000_000;

  private static final int MAX_MEGABYTES = 64;
  private static final int MAX_CELLS = 10_000_000;
  private static final int MAX_COLUMNS = 2_000;
  private static final int ROWS_TO_TRY = 200;
  private static final char ONE_COLUMN = '\0';

  /** In a tie the earlier wins, because commas also stand inside numbers and text. */
  private static final String SEPARATORS = "\t;|，,";

  private static final Pattern HINT = Pattern.compile("(?i)\"?sep=(.)\"?[,;\\t ]*(?=\n)");

  private CsvSheet() {}

  /** Reads a file, or fails with a message that names the cause. */
  public static Sheet read(Path file, Conventions conventions) {
    return parse(file, TextFiles.read(file, MAX_MEGABYTES), conventions);
  }

  /** Reads standard input as a file. */
  public static Sheet read(InputStream in, Conventions conventions) throws IOException {
    String name = "Standard input";
    return parse(Path.of(name), TextFiles.read(in, name, MAX_MEGABYTES), conventions);
  }

  private static Sheet parse(Path file, String content, Conventions conventions) {
    Matcher hint = HINT.matcher(content);
    boolean hinted = hint.lookingAt();
    String text =
        Normalizer.normalize(hinted ? content.substring(hint.end()) : content, Normalizer.Form.NFC);
    Character given = conventions.separator();
    char separator = given != null ? given : hinted ? hint.group(1).charAt(0) : separator(text);
    long lines = count(text, '\n');
    checkLimit(file, lines - 1, MAX_ROWS, "lines");
    checkLimit(file, lines + count(text, separator), MAX_CELLS, "cells");
    List<Row> rows = Csv.read(file, text, separator);
    if (rows.isEmpty()) {
      throw new ConfigurationException(file + ": it is empty.");
    }
    int width = rows.stream().mapToInt(row -> row.cells().size()).max().orElseThrow();
    checkLimit(file, width, MAX_COLUMNS, "columns");

    Header header = Header.find(file, rows, conventions.headerLine());
    Body body = new Body(file, header, rows, conventions.keepTotals());
    checkLimit(file, (long) body.rows().size() * header.cells().size(), MAX_CELLS, "cells");
    List<Integer> positions = body.rows().stream().map(Row::line).toList();
    Sheet sheet =
        new Sheet(
            new Sheet.Origin(file.toString(), "line", positions, separator),
            columns(header, body.rows()),
            conventions);
    if (header.isMissing()) {
      sheet.note("No line names the columns, so they are column1, column2 and so on.");
    }
    body.remarks().forEach(sheet::noteAt);
    if (sheet.size() == 0) {
      throw sheet.error("there are no rows below the header.");
    }
    return sheet;
  }

  private static List<Column> columns(Header header, List<Row> rows) {
    List<String> names = Sheet.unique(header.cells());
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      List<String> cells = new ArrayList<>(rows.size());
      for (Row row : rows) {
        cells.add(Header.cell(row, i));
      }
      Column column = new Column(names.get(i), cells, false);
      if (!header.cells().get(i).isEmpty() || !column.isEmpty()) {
        columns.add(column);
      }
    }
    return columns;
  }

  /** The separator that cuts the most rows into the same number of cells. */
  private static char separator(String text) {
    List<Row> lines = Csv.peek(text, ONE_COLUMN, ROWS_TO_TRY);
    if (isOneColumnOfNumbers(lines)) {
      return ONE_COLUMN;
    }
    char best = ONE_COLUMN;
    long most = 0;
    for (int i = 0; i < SEPARATORS.length(); i++) {
      long alike =
          Csv.peek(text, SEPARATORS.charAt(i), ROWS_TO_TRY).stream()
              .filter(row -> row.cells().size() > 1)
              .collect(groupingBy(row -> row.cells().size(), counting()))
              .values()
              .stream()
              .reduce(0L, Math::max);
      if (alike > most) {
        best = SEPARATORS.charAt(i);
        most = alike;
      }
    }
    return best;
  }

  /** Under a header with no separator, 1,5 is one number and not two. */
  private static boolean isOneColumnOfNumbers(List<Row> lines) {
    List<String> texts = lines.stream().map(row -> row.cells().get(0)).toList();
    return texts.size() > 1
        && texts.get(0).chars().allMatch(c -> SEPARATORS.indexOf(c) < 0)
        && texts.stream().skip(1).allMatch(t -> NumberText.of(t) != null || Cells.isMissing(t));
  }

  private static long count(String text, char wanted) {
    long count = 0;
    for (int i = text.indexOf(wanted); i >= 0; i = text.indexOf(wanted, i + 1)) {
      count++;
    }
    return count;
  }

  private static void checkLimit(Path file, long count, int limit, String things) {
    if (count > limit) {
      throw new ConfigurationException(
          String.format(
              Locale.ROOT,
              "%s: it has more than the limit of %,d %s. Sum it up first, or leave some out.",
              file,
              limit,
              things));
    }
  }
}
