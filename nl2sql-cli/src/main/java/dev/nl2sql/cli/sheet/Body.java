package dev.nl2sql.cli.sheet;

import dev.nl2sql.internal.files.Csv.Row;
import dev.nl2sql.internal.files.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a file's data from its titles, units, totals and footnotes, and accounts for them all. */
final class Body {
  private static final Pattern REMARK =
      Pattern.compile(
          "(?iu)(# |\\*|```|\\(\\d+ rows?|(sources?|notes?|quelle|备注|注|说明|(数据)?来源) ?[:：]"
              + "|(generated|exported|printed)[ :])");

  private static final int ROWS_TO_COMPARE = 1_000;

  private final Path file;
  private final Header header;
  private final List<Row> rows = new ArrayList<>();
  private final Map<String, List<Integer>> remarks = new LinkedHashMap<>();

  Body(Path file, Header header, List<Row> all, boolean keepTotals) {
    this.file = file;
    this.header = header;
    int start = header.firstRow();
    all.subList(0, header.isMissing() ? start : start - 1)
        .forEach(row -> remark("Skipped above the table", row));
    if (start < all.size() && isUnits(all.get(start))) {
      remark("Skipped as units", all.get(start++));
    }
    int end = all.size();
    while (end > start && isFootnote(all.get(end - 1), all.subList(start, end - 1))) {
      end--;
    }
    Totals totals =
        keepTotals
            ? new Totals(Set.of(), Set.of())
            : Totals.in(all.subList(start, end), header.valueColumns());
    for (int i = start; i < end; i++) {
      Row row = all.get(i);
      if (row.cells().equals(header.cells())) {
        remark("Skipped as a repeat of the header", row);
      } else if (row.cells().size() < header.cells().size() && isRemark(row)) {
        remark("Skipped as a comment", row);
      } else if (totals.lines().contains(row.line())) {
        remark("Left out as totals (--keep-totals keeps them)", row);
      } else {
        if (totals.doubtful().contains(row.line())) {
          remark("Labelled like totals, but kept because they are not the sums of the rest", row);
        }
        add(row);
      }
    }
    all.subList(end, all.size()).forEach(row -> remark("Skipped below the table", row));
  }

  List<Row> rows() {
    return rows;
  }

  /** What was done, and to which lines. */
  Map<String, List<Integer>> remarks() {
    return remarks;
  }

  private void add(Row row) {
    int named = header.cells().size();
    while (!header.isMissing() && header.cells().get(named - 1).isEmpty()) {
      named--;
    }
    List<String> cells = row.cells();
    if (cells.size() > header.cells().size()
        && cells.stream().skip(named).anyMatch(cell -> !cell.isEmpty())) {
      throw Location.of(file, row.line())
          .error(
              "there are %s cells for %s columns. Put quotes around a cell that holds the separator, or give --separator or --header-line."
                  .formatted(cells.size(), header.cells().size()));
    }
    if (cells.size() < named) {
      remark("Too few cells, so the last ones were taken as empty", row);
    }
    if (header.cells().size() == 1 && !rows.isEmpty() && row.line() > last().line() + 1) {
      remark("Empty lines were skipped before", row);
    }
    rows.add(row);
  }

  private boolean isUnits(Row row) {
    return !header.isMissing()
        && !header.valueColumns().isEmpty()
        && header.cells().size() > 1
        && IntStream.range(0, row.cells().size())
            .allMatch(
                i ->
                    row.cells().get(i).isEmpty()
                        || (header.valueColumns().contains(i)
                            && row.cells().get(i).chars().noneMatch(Character::isDigit)));
  }

  private boolean isFootnote(Row row, List<Row> above) {
    String first = row.cells().get(0);
    if (isRemark(row)) {
      return row.cells().size() != header.cells().size()
          || header.valueColumns().stream().noneMatch(i -> Cells.isValue(Header.cell(row, i)));
    }
    return header.cells().size() > 1
        && Header.filled(row) == 1
        && !first.isEmpty()
        && !Cells.isValue(first)
        && above.stream()
            .limit(ROWS_TO_COMPARE)
            .noneMatch(r -> Header.filled(r) > 1 && r.cells().get(0).equals(first));
  }

  private static boolean isRemark(Row row) {
    return REMARK.matcher(row.cells().get(0)).lookingAt();
  }

  private Row last() {
    return rows.get(rows.size() - 1);
  }

  private void remark(String what, Row row) {
    remarks.computeIfAbsent(what, unused -> new ArrayList<>()).add(row.line());
  }
}
