package dev.nl2sql.cli.sheet;

import dev.nl2sql.internal.files.Csv.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The rows of a table that are labelled as totals.
 *
 * @param lines the lines of those that are totals
 * @param doubtful the lines of those whose figures say otherwise, as for a brand named Total
 */
record Totals(Set<Integer> lines, Set<Integer> doubtful) {
  private static final String WORDS =
      "(grand |sub-?)?totals?|sum|summe|gesamt(summe|ergebnis)?|total général|总计|合计|小计|汇总|總計|合計";
  private static final Pattern LABEL = Pattern.compile("(?iu)(" + WORDS + ") ?[:：]?");
  private static final Pattern CLOSING_LABEL =
      Pattern.compile("(?iu)(" + WORDS + "|average|avg|mean|平均值?)( ?[:：]| \\(.*\\)| \\d{4})?");
  private static final int LONGEST_LABEL = 16;
  private static final int MAX_CLOSING_ROWS = 5;
  private static final double ROUNDING = 1e-3;

  static Totals in(List<Row> rows, List<Integer> valueColumns) {
    int end = rows.size();
    while (end > Math.max(1, rows.size() - MAX_CLOSING_ROWS)
        && closes(rows.get(end - 1), rows.subList(0, end - 1))) {
      end--;
    }
    List<Row> totals = new ArrayList<>(rows.subList(end, rows.size()));
    List<Row> labelled = new ArrayList<>();
    List<Row> data = new ArrayList<>();
    for (Row row : rows.subList(0, end)) {
      boolean certain =
          valueColumns.stream().anyMatch(i -> isLabel(Header.cell(row, i)))
              || (!data.isEmpty() && namesGroup(row, data.get(data.size() - 1)));
      (certain ? totals : row.cells().stream().anyMatch(Totals::isLabel) ? labelled : data)
          .add(row);
    }
    if (!labelled.isEmpty() && valueColumns.stream().anyMatch(i -> addUp(labelled, data, i))) {
      totals.addAll(labelled);
      labelled.clear();
    }
    return new Totals(lines(totals), lines(labelled));
  }

  private static boolean isLabel(String cell) {
    return cell.length() > 1
        && cell.length() <= LONGEST_LABEL
        && Character.isLetter(cell.charAt(1))
        && LABEL.matcher(cell).matches();
  }

  /** Such as "East Total" below the rows of "East". */
  private static boolean namesGroup(Row row, Row before) {
    for (int i = 0; i < row.cells().size(); i++) {
      String cell = row.cells().get(i);
      String group = Header.cell(before, i);
      if (cell.length() > group.length()
          && !group.isEmpty()
          && cell.startsWith(group + " ")
          && isLabel(cell.substring(group.length() + 1))) {
        return true;
      }
    }
    return false;
  }

  /** The last rows are totals by a label that no other row has, or with no label by their sums. */
  private static boolean closes(Row row, List<Row> above) {
    List<Integer> filled =
        IntStream.range(0, row.cells().size())
            .filter(i -> !row.cells().get(i).isEmpty())
            .boxed()
            .toList();
    for (int i : filled) {
      String cell = row.cells().get(i);
      if (i == 0 ? CLOSING_LABEL.matcher(cell).matches() : isLabel(cell)) {
        return above.stream().noneMatch(other -> Header.cell(other, i).equals(cell));
      }
    }
    return !filled.contains(0)
        && above.size() > 1
        && filled.stream().allMatch(i -> addUp(List.of(row), above, i));
  }

  /** Each level of subtotals repeats the sum of the data once. */
  private static boolean addUp(List<Row> totals, List<Row> data, int column) {
    for (Conventions.DecimalMark mark : Conventions.DecimalMark.values()) {
      double levels = sum(totals, column, mark) / sum(data, column, mark);
      if (levels > 0.5
          && levels <= totals.size() + ROUNDING
          && Math.abs(levels - Math.rint(levels)) < ROUNDING) {
        return true;
      }
    }
    return false;
  }

  private static double sum(List<Row> rows, int column, Conventions.DecimalMark mark) {
    double sum = 0;
    for (Row row : rows) {
      NumberText number = NumberText.of(Header.cell(row, column));
      sum += number == null ? 0 : number.value(mark);
    }
    return sum;
  }

  private static Set<Integer> lines(List<Row> rows) {
    return rows.stream().map(Row::line).collect(Collectors.toSet());
  }
}
