package dev.nl2sql.cli.sheet;

import dev.nl2sql.internal.files.Csv.Row;
import dev.nl2sql.internal.files.Location;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The row that names the columns: the one that has words where the rows below have values.
 *
 * @param cells all blank if the file has no header
 * @param firstRow the index of the first row below it
 * @param valueColumns the columns that hold numbers or times
 */
record Header(List<String> cells, int firstRow, List<Integer> valueColumns) {
  private static final int ROWS_TO_SEARCH = 60;
  private static final int ROWS_TO_SAMPLE = 12;
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  static Header find(Path file, List<Row> rows, @Nullable Integer line) {
    List<Row> sample = sample(rows);
    int width = sample.get(0).cells().size();
    List<Integer> values =
        IntStream.range(0, width)
            .filter(i -> Cells.mostly(cells(sample, i), Cells::isValue))
            .boxed()
            .toList();
    if (line != null && line != 0) {
      int index =
          IntStream.range(0, rows.size())
              .filter(i -> rows.get(i).line() == line)
              .findFirst()
              .orElseThrow(() -> Location.of(file, line).error("there is no header on this line."));
      return new Header(rows.get(index).cells(), index + 1, values);
    }
    List<Row> top = rows.subList(0, Math.min(rows.size(), ROWS_TO_SEARCH));
    int index = line == null ? best(top, values) : -1;
    if (index >= 0) {
      return new Header(rows.get(index).cells(), index + 1, values);
    }
    long full = sample.stream().mapToLong(Header::filled).min().orElseThrow();
    int first =
        IntStream.range(0, top.size())
            .filter(i -> filled(top.get(i)) >= Math.min(2, full))
            .findFirst()
            .orElse(0);
    return line == null && isHeaderWithValues(top.get(first), values, sample)
        ? new Header(top.get(first).cells(), first + 1, values)
        : new Header(Collections.nCopies(width, ""), first, values);
  }

  boolean isMissing() {
    return cells.stream().allMatch(String::isEmpty);
  }

  static String cell(Row row, int column) {
    return column < row.cells().size() ? row.cells().get(column) : "";
  }

  static long filled(Row row) {
    return row.cells().stream().filter(cell -> !cell.isEmpty()).count();
  }

  /** Rows of the usual width from the later part of the file, which titles do not reach. */
  private static List<Row> sample(List<Row> rows) {
    List<Row> later = rows.subList(rows.size() / 3 + (rows.size() == 2 ? 1 : 0), rows.size());
    int size = Math.min(ROWS_TO_SAMPLE, later.size());
    List<Row> spread =
        IntStream.range(0, size).mapToObj(i -> later.get(i * later.size() / size)).toList();
    List<Row> best = List.of();
    for (Row row : spread) {
      List<Row> alike =
          spread.stream().filter(other -> other.cells().size() == row.cells().size()).toList();
      if (weight(alike) > weight(best)) {
        best = alike;
      }
    }
    return best;
  }

  private static long weight(List<Row> rows) {
    return rows.stream().mapToLong(row -> Math.min(3, filled(row))).sum();
  }

  /** Of the rows that name every value column, the fullest, and then that with the most below. */
  private static int best(List<Row> top, List<Integer> values) {
    int[] candidates =
        IntStream.range(0, top.size()).filter(i -> namesAll(top.get(i), values)).toArray();
    int best = -1;
    long bestScore = -1;
    for (int i = 0; i < candidates.length; i++) {
      Row row = top.get(candidates[i]);
      int below = (i + 1 < candidates.length ? candidates[i + 1] : top.size()) - candidates[i] - 1;
      long score = filled(row) * ROWS_TO_SEARCH + below;
      // Values above it make it a bad row or a footnote, unless they are a few details of an
      // export.
      long above = top.subList(0, candidates[i]).stream().filter(r -> isData(r, values)).count();
      boolean repeated = best >= 0 && top.get(best).cells().equals(row.cells());
      boolean plausible = above == 0 || (best < 0 && above <= 5 && below > above);
      if (score > bestScore && !repeated && plausible) {
        best = candidates[i];
        bestScore = score;
      }
    }
    return best;
  }

  private static boolean isData(Row row, List<Integer> values) {
    return !values.isEmpty() && values.stream().allMatch(i -> Cells.isValue(cell(row, i)));
  }

  /** The first column may have no name, as an index has none. */
  private static boolean namesAll(Row row, List<Integer> values) {
    return values.stream()
        .allMatch(
            i ->
                (i == 0 && values.size() > 1 && cell(row, i).isEmpty())
                    || !(Cells.isMissing(cell(row, i)) || Cells.isValue(cell(row, i))));
  }

  /** Recognises a header such as "region,2023,2024", or one that leaves a column unnamed. */
  private static boolean isHeaderWithValues(Row row, List<Integer> values, List<Row> sample) {
    return values.stream()
        .anyMatch(
            i -> {
              String cell = cell(row, i);
              return isPeriod(cell)
                  ? !Cells.mostly(cells(sample, i), Header::isPeriod)
                  : !Cells.isMissing(cell)
                      && (!Cells.isValue(cell)
                          || (hasLetters(cell)
                              && !Cells.mostly(cells(sample, i), Header::hasLetters)));
            });
  }

  /** A name such as "2024 sales" has the form of an amount and its unit. */
  private static boolean hasLetters(String cell) {
    return cell.chars().filter(Character::isLetter).count() > 1;
  }

  private static boolean isPeriod(String cell) {
    return YEAR.matcher(cell).matches() || TimeText.isTime(cell);
  }

  private static List<String> cells(List<Row> rows, int column) {
    return rows.stream().map(row -> cell(row, column)).toList();
  }
}
